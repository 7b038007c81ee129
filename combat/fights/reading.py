"""Which fights a member may follow, and their logs as she may read them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from chronicle.models import Member
from combat.fights.models import Fight, Step
from combat.tracker.rules.log import Event, Viewer
from combat.tracker.rules.state import Scene


def fights_for(member: Member) -> QuerySet[Fight]:
    fights = Fight.objects.filter(chronicle_id=member.chronicle_id)
    hers = Fight.characters.through.objects.filter(character__player=member)
    return member.readable(fights, Q(pk__in=hers.values("fight_id")), "characters")


def fight_or_404(member: Member, pk: int) -> Fight:
    fight = get_object_or_404(fights_for(member), pk=pk)
    fight.chronicle = member.chronicle
    stand_aside_from(member, fight)
    return fight


def stand_aside_from(member: Member, fight: Fight) -> None:
    """The narrators' board is drawn once for them all, so one who is shut out gets a player's."""
    member.stand_aside(*(each["who"].get("character_id") for each in fight.state["fighters"]))


def viewer_of(member: Member) -> Viewer:
    if member.runs_scenes:
        return Viewer(runs=True)
    return Viewer() if member.is_staff else Viewer(member_id=member.pk)


def standing(fight: Fight) -> QuerySet[Step]:
    """The steps that have not been undone, newest first."""
    return fight.steps.filter(undone_by=None).order_by("-pk")


@dataclass(frozen=True)
class Told:
    """A step's share of the log."""

    id: int
    at: datetime
    events: list[Event]


def told(steps: QuerySet[Step], scene: Scene) -> list[Told]:
    found = [
        Told(pk, at, [Event.model_validate(each) for each in events])
        for pk, at, events in steps.values_list("pk", "at", "events")
    ]
    # A step that has committed since the scene was read may name someone new.
    known = {each.id for each in scene.fighters}
    return [
        step
        for step in found
        if all(known >= {*each.mentions, *(each.among or ())} for each in step.events)
    ]


def lines(scene: Scene, viewer: Viewer, events: Iterable[Event]) -> list[tuple[str, str]]:
    """Each line that she may read, with its kind."""
    return [(text, each.kind) for each in events if (text := viewer.reads(scene, each))]
