"""Where this subject joins the acts and pages that span several."""

from django.db.models import Exists
from django.utils.text import Truncator

from chronicle.members.access import STORYTELLERS
from chronicle.members.reading import colleagues_of
from chronicle.models import Member
from chronicle.prepared import HERE, ME, Rows
from chronicle.written import written_once
from sheets.creation import reading
from sheets.creation.models import Draft, Stage
from sheets.waiting import Waiting, when

MOST = 20


@written_once
def _drafts(member: Member) -> Rows:
    drafts = reading.drafts_for(member)
    wanted = drafts.filter(author=member, stage__in=(Stage.WRITING, Stage.RETURNED))
    if member.is_storyteller:
        submitted = drafts.filter(stage=Stage.SUBMITTED, author__active=True)
        others = colleagues_of(member)
        wanted |= submitted.exclude(Exists(others), author=member)
    return wanted.order_by("changed_at", "pk")[:MOST]


@when(Draft.objects.filter(author=ME, stage__in=(Stage.WRITING, Stage.RETURNED)))
@when(Draft.objects.filter(chronicle_id=HERE, stage=Stage.SUBMITTED), STORYTELLERS)
def waiting_for(member: Member) -> list[Waiting]:
    """Her own unfinished drafts and, for a storyteller, those that await her answer."""
    found = []
    for draft in _drafts(member):
        if draft.stage == Stage.SUBMITTED:
            what, detail = f"A new character: {draft}", f"Submitted by {draft.author}"
        elif draft.stage == Stage.RETURNED:
            what, detail = f"{draft} was returned to you", Truncator(draft.note).chars(100)
        else:
            what, detail = f"Finish your draft: {draft}", "She is saved as you left her"
        found.append(Waiting(what, detail, member.url("draft", draft.pk)))
    return found
