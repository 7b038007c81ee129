"""Where this subject joins the acts and pages that span several."""

from django.db.models import Count, Q

from chronicle.figures import counted
from chronicle.journal.writing import OpenEntry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.beast.models import FRENZY, UNSETTLED, Peril, Stage, Trial
from sheets.characters.models import GONE
from sheets.conditions.services import conditions_of
from sheets.models import Character, Condition
from sheets.waiting import Waiting

SHOWN = 10


def leave_play(entry: OpenEntry, character: Character) -> None:
    unsettled = Trial.objects.filter(character=character, stage__in=UNSETTLED)
    for trial in entry.load_all(Trial, unsettled.values_list("pk", flat=True)):
        entry.set(trial, "stage", Stage.DROPPED.value)


def check_reversal(entry: OpenEntry) -> None:
    reopened = [trial.character_id for trial in entry.changed(Trial, "stage") if trial.unsettled]
    for character in entry.load_all(Character, reopened):
        if character.is_gone:
            raise Refusal(
                f"{character} has left play, and cannot test again. Bring her back first."
            )
    frenzied = [c.character_id for c in entry.changed(Condition) if c.kind == FRENZY and c.active]
    for character in entry.load_all(Character, frenzied):
        if conditions_of(entry.chronicle, character).filter(kind=FRENZY).count() > 1:
            raise Refusal(f"{character} has fallen into another frenzy since. End that one first.")


def waiting_for(member: Member) -> list[Waiting]:
    trials = member.sift(Trial.objects.filter(chronicle_id=member.chronicle_id))
    hers = Q(character__player=member, stage__in=(Stage.OPEN, Stage.LOST))
    if member.is_storyteller:
        hers |= Q(peril=Peril.SIN, stage=Stage.BOTCHED, mark="")
    due = trials.filter(hers).exclude(character__state__in=GONE).select_related("character")
    found = [
        Waiting(
            f"{trial.character} must test"
            if trial.unsettled
            else f"Name {trial.character}'s derangement",
            str(trial),
            member.url("trial", trial.pk),
        )
        for trial in due.order_by("pk")[:SHOWN]
    ]
    if member.runs_scenes:
        tally = trials.filter(stage=Stage.WAITING).aggregate(
            sins=Count("pk"), sinners=Count("character", distinct=True)
        )
        if tally["sins"]:
            what = f"{counted(tally['sins'], 'sin')} for Session's End"
            found.append(Waiting(what, counted(tally["sinners"], "character"), member.url("sins")))
    return found
