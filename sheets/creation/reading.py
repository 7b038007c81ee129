"""Loading drafts, and what stands between one and play."""

from dataclasses import replace

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from chronicle.members.reading import has_colleague
from chronicle.models import Chronicle, Member
from sheets.characters.models import Character
from sheets.creation.choices import Choices
from sheets.creation.models import Draft, Stage
from sheets.creation.problems import Problem
from sheets.creation.rules import Reckoning, reckon
from sheets.seats.reading import closed
from sheets.seats.rules import GROUP


def drafts_for(member: Member) -> QuerySet[Draft]:
    drafts = Draft.objects.filter(chronicle_id=member.chronicle_id).select_related("author__user")
    return member.sift(drafts) if member.is_staff else drafts.filter(author=member)


def draft_or_404(member: Member, pk: int) -> Draft:
    return get_object_or_404(drafts_for(member), pk=pk)


def own_drafts(member: Member) -> QuerySet[Draft]:
    return drafts_for(member).filter(author=member).exclude(stage=Stage.APPROVED).order_by("-pk")


def choices_of(chronicle: Chronicle, draft: Draft) -> Choices:
    return Choices(chronicle.book, draft.picks, tuple(chronicle.systems), for_staff=draft.for_staff)


def reckoning_of(chronicle: Chronicle, draft: Draft) -> Reckoning:
    """The rules' reckoning, and any name of hers that is in public use.

    Only public names are compared, since the author reads the result. A clash with a hidden
    name is found on approval, where only a storyteller hears of it.
    """
    choices = choices_of(chronicle, draft)
    # Counting the seats reads the whole ledger, and most drafts ask for none.
    if any(group == GROUP for group, _ in choices.traits()):
        choices = replace(choices, closed=closed(chronicle))
    reckoning = reckon(choices)
    # Counted, since PostgreSQL hunts for a first match through every chronicle's characters.
    faces = Character.rows_of(chronicle.pk).filter(revealed=True)
    clashes = [
        Problem(step, field, f"Someone in town already goes by {name}. Choose another name.")
        for step, field in (("who", "name"), ("finishing", "known_as"))
        if (name := draft.picks.get(field))
        and faces.filter(Q(known_as__iexact=name) | Q(known_as="", name__iexact=name)).count()
    ]
    return replace(reckoning, problems=(*clashes, *reckoning.problems))


def why_not_rule(member: Member, draft: Draft) -> str:
    """Why she cannot approve this draft now, or nothing if she can."""
    mine = draft.author_id == member.pk
    if not member.is_storyteller:
        return "Only a storyteller approves a character."
    if draft.stage == Stage.APPROVED:
        return f"{draft} has already been approved."
    if draft.stage != Stage.SUBMITTED and not (mine and draft.for_staff):
        return f"{draft} is not waiting for an answer. Her author is still working on her."
    if mine and not draft.for_staff and has_colleague(member):
        return "She is your own character, so another storyteller must answer."
    return ""
