"""Where this subject joins the acts and pages that span several."""

from datetime import timedelta

from chronicle.figures import long_date
from chronicle.journal.writing import OpenEntry
from chronicle.models import Member, System
from chronicle.refusal import Refusal
from downtime.hunting.models import ExtraHunt
from downtime.hunting.reading import open_complications, standing_hunts
from downtime.hunting.weeks import week_of
from sheets.waiting import Waiting

MOST = 20


def waiting_for(member: Member) -> list[Waiting]:
    if not member.runs_scenes or System.HUNTING not in member.chronicle.systems:
        return []
    botches = open_complications(member.chronicle_id).order_by("pk")
    return [
        Waiting(
            f"Say what came of {name}'s botched hunt",
            f"{ground}, {long_date(night)}",
            member.url("past_hunt", pk),
        )
        for pk, name, ground, night in botches.values_list(
            "pk", "character__name", "ground", "night"
        )[:MOST]
    ]


def check_reversal(entry: OpenEntry) -> None:
    """A granted hunt cannot be taken back once she has made it."""
    book = entry.chronicle.book
    for grant in entry.changed(ExtraHunt):
        first = week_of(book, grant.night)
        hers = {"character_id": grant.character_id, "night__range": (first, first + timedelta(6))}
        used = standing_hunts(entry.chronicle.pk).filter(**hers)
        if book.hunting.second_try:
            used = used.filter(successes__gt=0)
        granted = ExtraHunt.objects.filter(stands=True, **hers).count()
        if used.count() > book.hunting.hunts_a_week + granted:
            raise Refusal(f"{grant.character} has made that hunt. Reverse the hunt first.")
