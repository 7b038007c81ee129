"""Where this subject joins the acts and pages that span several."""

from datetime import timedelta

from chronicle.figures import long_date
from chronicle.journal.writing import OpenEntry
from chronicle.members.access import SCENE_RUNNERS
from chronicle.models import Member, System
from chronicle.prepared import HERE, Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from downtime.hunting.models import ExtraHunt, Hunt
from downtime.hunting.reading import open_complications, standing_hunts
from downtime.hunting.weeks import overdrawn, week_of
from sheets.models import Character
from sheets.waiting import Waiting, when

MOST = 20


@written_once
def _botches(member: Member) -> Rows:
    botches = member.sift(open_complications(member.chronicle_id)).order_by("pk")
    return botches.values_list("pk", "character__name", "ground", "night")[:MOST]


@when(open_complications(HERE), SCENE_RUNNERS)
def waiting_for(member: Member) -> list[Waiting]:
    if not member.runs_scenes or System.HUNTING not in member.chronicle.systems:
        return []
    return [
        Waiting(
            f"Say what came of {name}'s botched hunt",
            f"{ground}, {long_date(night)}",
            member.url("past_hunt", pk),
        )
        for pk, name, ground, night in _botches(member)
    ]


def check_reversal(entry: OpenEntry) -> None:
    _keep_types_in_use(entry)
    _keep_used_grants(entry)


def _keep_types_in_use(entry: OpenEntry) -> None:
    """The hunt that settled her type cannot go while a later one was rolled on that type."""
    if not entry.changed(Hunt):
        return
    for character in entry.changed(Character, "predator_type"):
        hers = standing_hunts(entry.chronicle.pk).filter(character=character)
        # Orders for a sheet with no type hunt in nobody's own manner.
        if not character.predator_type and hers.exclude(by_order=True, own_manner=False).exists():
            raise Refusal(
                f"This hunt settled {character}'s predator type, and she has hunted by it since. "
                "Reverse her later hunts first."
            )


def _keep_used_grants(entry: OpenEntry) -> None:
    """A granted hunt cannot be taken back once she has made it."""
    book = entry.chronicle.book
    for grant in entry.changed(ExtraHunt):
        first = week_of(book, grant.night)
        hers = {"character_id": grant.character_id, "night__range": (first, first + timedelta(6))}
        hunts = standing_hunts(entry.chronicle.pk).filter(**hers).order_by("pk")
        grants = ExtraHunt.objects.filter(stands=True, **hers).values_list("night", flat=True)
        if overdrawn(book, list(hunts.values_list("night", "successes")), list(grants)):
            raise Refusal(f"{grant.character} has made that hunt. Reverse the hunt first.")
