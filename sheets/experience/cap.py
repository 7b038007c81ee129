"""The monthly cap, which goes by the real date on which XP was earned."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import Literal

from django.db.models import QuerySet

from chronicle.figures import listed, plain
from chronicle.journal.said import Said
from chronicle.journal.writing import OpenEntry
from chronicle.models import Line
from chronicle.refusal import Refusal
from sheets.models import Character

# Only these count: an opening balance or an inheritance was not earned in any month.
AWARD, CLAIM_APPROVED = "xp.award", "xp.claim.approve"

PastCap = Literal["refuse", "trim", "override"]
Months = defaultdict[tuple[int, str], Decimal]


def month_of(day: date) -> str:
    return day.isoformat()[:7]


def standing_awards(character_ids: Iterable[int]) -> QuerySet[Line]:
    return Line.objects.filter(
        subject=Character.subject,
        subject_id__in=character_ids,
        field="xp_earned",
        entry__action__in=(AWARD, CLAIM_APPROVED),
        entry__reversal=None,
    )


def earned_by_month(character_ids: Iterable[int], *, since: date | None = None) -> Months:
    """With `since`, the months before its own are left out."""
    lines = standing_awards(character_ids)
    if since:
        lines = lines.alias(day=Said("earned_on")).filter(day__gte=f"{month_of(since)}-01")
    months: Months = defaultdict(Decimal)
    for pk, before, after, detail in lines.values_list("subject_id", "before", "after", "detail"):
        assert detail, "every award records the date on which it was earned"
        months[pk, detail["earned_on"][:7]] += Decimal(str(after)) - Decimal(str(before))
    return months


def room(most: Decimal, months: Months, character_id: int, day: date) -> Decimal:
    return max(most - months[character_id, month_of(day)], Decimal(0))


def in_words(most: Decimal) -> str:
    return f"The cap is {plain(most)} XP a month."


def over_cap(most: Decimal, day: date, rooms: dict[Character, Decimal] | dict[str, Decimal]) -> str:
    who = listed([f"{each} has room for {plain(left)}" for each, left in rooms.items()])
    return f"The cap for {day:%B} {day.year} is {plain(most)} XP: {who}."


def within_cap(
    entry: OpenEntry, characters: Sequence[Character], amount: Decimal, day: date, past: PastCap
) -> dict[Character, Decimal]:
    """What each of them receives."""
    shares = dict.fromkeys(characters, amount)
    most = entry.chronicle.book.advancement.monthly_cap
    if most is None:
        return shares
    months = earned_by_month([each.pk for each in characters], since=day)
    short = {
        each: left for each in characters if (left := room(most, months, each.pk, day)) < amount
    }
    if not short:
        return shares
    if past == "override":
        entry.depart_from([in_words(most)], instead=True)
        return shares
    trimmed = {each: share for each, share in (shares | short).items() if share}
    if past == "refuse" or not trimmed:
        raise Refusal(f"{over_cap(most, day, short)} It takes a smaller award, or an override.")
    return trimmed
