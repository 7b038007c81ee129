"""Where this subject joins the acts and pages that span several."""

from django.db.models import Exists
from django.utils.text import Truncator

from chronicle.models import Member
from sheets.creation import reading
from sheets.creation.models import Stage
from sheets.waiting import Waiting

MOST = 20


def waiting_for(member: Member) -> list[Waiting]:
    """Her own unfinished drafts and, for a storyteller, those that await her answer."""
    drafts = reading.drafts_for(member)
    wanted = drafts.filter(author=member, stage__in=(Stage.WRITING, Stage.RETURNED))
    if member.is_storyteller:
        submitted = drafts.filter(stage=Stage.SUBMITTED, author__active=True)
        others = reading.other_storytellers(member)
        wanted |= submitted.exclude(Exists(others), author=member)
    found = []
    for draft in wanted.order_by("changed_at", "pk")[:MOST]:
        if draft.stage == Stage.SUBMITTED:
            what, detail = f"A new character: {draft}", f"Submitted by {draft.author}"
        elif draft.stage == Stage.RETURNED:
            what, detail = f"{draft} was returned to you", Truncator(draft.note).chars(100)
        else:
            what, detail = f"Finish your draft: {draft}", "She is saved as you left her"
        found.append(Waiting(what, detail, member.url("draft", draft.pk)))
    return found
