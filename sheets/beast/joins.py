"""Where this subject joins the acts and pages that span several."""

from django.db.models import Count, Q

from chronicle.figures import counted
from chronicle.journal.writing import OpenEntry
from chronicle.members.access import SCENE_RUNNERS, STORYTELLERS
from chronicle.models import Member
from chronicle.prepared import HERE, ME, Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from sheets.beast.models import FRENZY, UNSETTLED, Peril, Stage, Trial
from sheets.characters.models import GONE
from sheets.conditions.services import conditions_of
from sheets.models import Character, Condition
from sheets.roster.naming import with_faces
from sheets.waiting import Sources, Waiting, when

SHOWN = 10


def leave_play(entry: OpenEntry, character: Character) -> None:
    for trial in entry.find(Trial, character=character, stage__in=UNSETTLED):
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


@written_once
def _due(member: Member) -> Rows:
    trials = member.sift(Trial.objects.filter(chronicle_id=member.chronicle_id))
    hers = Q(character__player=member, stage__in=(Stage.OPEN, Stage.LOST))
    if member.is_storyteller:
        hers |= Q(peril=Peril.SIN, stage=Stage.BOTCHED, mark="")
    due = with_faces(trials.filter(hers).exclude(character__state__in=GONE), "character")
    return due.order_by("pk")[:SHOWN]


@when(Trial.objects.filter(character__player=ME, stage__in=(Stage.OPEN, Stage.LOST)))
@when(
    Trial.objects.filter(chronicle_id=HERE, peril=Peril.SIN, stage=Stage.BOTCHED, mark=""),
    STORYTELLERS,
)
def _trials(member: Member) -> list[Waiting]:
    return [
        Waiting(
            f"{trial.character} must test"
            if trial.unsettled
            else f"Name {trial.character}'s derangement",
            str(trial),
            member.url("trial", trial.pk),
        )
        for trial in _due(member)
    ]


@written_once
def _sins_by_sinner(member: Member) -> Rows:
    sins = member.sift(Trial.objects.filter(chronicle_id=member.chronicle_id, stage=Stage.WAITING))
    return sins.values("character").annotate(sins=Count("pk")).values_list("sins", flat=True)


@when(Trial.objects.filter(chronicle_id=HERE, stage=Stage.WAITING), SCENE_RUNNERS)
def _sins(member: Member) -> list[Waiting]:
    if not member.runs_scenes:
        return []
    if not (tallies := _sins_by_sinner(member)):
        return []
    what = f"{counted(sum(tallies), 'sin')} for Session's End"
    return [Waiting(what, counted(len(tallies), "character"), member.url("sins"))]


waiting_for = Sources(_trials, _sins)
