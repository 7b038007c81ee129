"""Awards made twice, and awards past the monthly cap."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet, Subquery
from django.db.models.functions import Left

from chronicle.figures import long_date, plain
from chronicle.journal.said import Occasion, Said
from chronicle.journal.tracking import Kind
from chronicle.models import Entry, Line
from chronicle.prepared import Rows
from chronicle.written import planned_once
from desk.checks import rules
from desk.checks.finding import Concern, Finding
from desk.checks.hindsight import Hindsight
from desk.checks.occasions import repeated_by, repeated_in
from desk.checks.rules import Award
from desk.games.models import UNLISTED, Attendance
from salon.status.models import Deed
from salon.status.reading import acts
from sheets.experience.cap import AWARD, CLAIM_APPROVED
from sheets.models import Character

OF_AN_AWARD = (
    *("entry_id", "subject_id", "before", "after", "detail"),
    *("entry__reason", "entry__reversal"),
)
MONTH = Left(Said("earned_on"), 7)


def duplicate_awards(then: Hindsight) -> Iterator[Finding]:
    # The database finds those that share an occasion, so that the rest are never fetched.
    shared = repeated_by(then.only) if then.only else repeated_in(then.chronicle.pk)
    suspects = _awarded_on(list({pk for pk, _ in shared}), tuple({each for _, each in shared}))
    for award, earlier in rules.duplicates(_awards(suspects)):
        yield Finding(
            Concern.DUPLICATE,
            award.entry_id,
            award.character_id,
            f"{then.names[award.character_id]} already had {plain(earlier.amount)} XP for "
            f"{award.category}, earned {long_date(award.earned_on)}"
            f"{'' if earlier.amount == award.amount else ', for the same reason'}.",
            earlier.entry_id,
        )


def duplicate_grants(then: Hindsight) -> Iterator[Finding]:
    """The same Status, from the same giver, for the same reason, on one night."""
    first: dict[tuple[object, ...], int] = {}
    for entry_id, whose, name, by, why, scope, night in _grants(then.chronicle.pk):
        earlier = first.setdefault((whose, name, by, rules.gist(why), scope, night), entry_id)
        if earlier != entry_id:
            giver = then.names.get(by, "The storytellers")
            said = f"{giver} had already granted {name} to {then.names[whose]} that night"
            yield Finding(
                Concern.DUPLICATE, entry_id, whose, f"{said}, for the same reason.", earlier
            )


def awards_over_the_cap(then: Hindsight) -> Iterator[Finding]:
    # The cap gives way only to an override, so no other award need be added up.
    found = _overrides(then.chronicle.pk)
    over = {entry_id for entry_id, _, _ in found}
    whose, months = {pk for _, pk, _ in found}, {when for _, _, when in found}
    hers = defaultdict(list)
    for award in _awards(_awarded_in(list(whose), tuple(months))) if over else ():
        hers[award.character_id].append(award)
    for character_id, awards in hers.items():
        for award in awards:
            if award.reversed_by or award.entry_id not in over:
                continue
            most = then.book(award.entry_id).advancement.monthly_cap
            earned, day = rules.month_total(award, awards), award.earned_on
            if most is not None and earned > most:
                yield Finding(
                    Concern.CAP,
                    award.entry_id,
                    character_id,
                    f"It took {then.names[character_id]} to {plain(earned)} XP for "
                    f"{day:%B} {day.year}, when the cap was {plain(most)}.",
                )


def awards_without_a_check_in(then: Hindsight) -> Iterator[Finding]:
    """Only since the first game was put on the calendar: before that, nobody could check in."""
    chronicle = then.chronicle
    category = chronicle.book.games.attendance_category
    awards = list(_awards(_awarded_by_hand(chronicle.pk, category)))
    spans = defaultdict(list)
    for each in _check_ins(list({each.character_id for each in awards})):
        each.game.chronicle = chronicle
        spans[each.character_id].append((each.game.played_on, each.game.ends - each.game.starts))
    for award in awards:
        if not any(rules.falls_in(award.earned_on, *span) for span in spans[award.character_id]):
            yield Finding(
                Concern.ABSENT,
                award.entry_id,
                award.character_id,
                f"{then.names[award.character_id]} had {plain(award.amount)} XP for {category}, "
                f"and was not checked in at a game on {long_date(award.earned_on)}.",
            )


@planned_once
def _awarded_on(character_ids: list[int], occasions: tuple[str, ...]) -> Rows:
    lines: Rows = _awarded(character_ids).alias(occasion=Occasion())
    return lines.filter(occasion__in=occasions)


@planned_once
def _awarded_in(character_ids: list[int], months: tuple[str, ...]) -> Rows:
    lines: Rows = _awarded(character_ids).alias(month=MONTH)
    return lines.filter(month__in=months)


def _awarded(character_ids: list[int]) -> Rows:
    lines = Line.objects.filter(
        field="xp_earned", subject=Character.subject, subject_id__in=character_ids
    )
    return lines.filter(entry__action__in=(AWARD, CLAIM_APPROVED)).values_list(*OF_AN_AWARD)


@planned_once
def _grants(chronicle_id: int) -> Rows:
    grants = acts(chronicle_id).filter(deed=Deed.GRANTED, change=1, stands=True).order_by("pk")
    return grants.values_list("entry_id", "character_id", "name", "by_id", "why", "scope", "night")


@planned_once
def _overrides(chronicle_id: int) -> Rows:
    lines = _lines_of(_award_entries(chronicle_id).filter(override=True))
    return lines.values_list("entry_id", "subject_id", MONTH)


@planned_once
def _awarded_by_hand(chronicle_id: int, category: str) -> Rows:
    games = Line.objects.filter(chronicle_id=chronicle_id, kind=Kind.GAME).order_by("pk")
    # Nobody checked in at a game that was imported, until its doors were opened here.
    games = games.exclude(field="stage", before=UNLISTED).exclude(field="stage", after=UNLISTED)
    entries = _award_entries(chronicle_id).filter(pk__gt=Subquery(games.values("entry_id")[:1]))
    # Session's End settles her check-in in the entry that awards for it.
    at_the_end = games.filter(subject=Attendance.subject, field="settled").values("entry_id")
    lines = _lines_of(entries.filter(reversal=None).exclude(pk__in=at_the_end))
    lines = lines.alias(category=Said("category")).filter(category=category)
    return lines.values_list(*OF_AN_AWARD)


@planned_once
def _check_ins(character_ids: list[int]) -> Rows:
    came = Attendance.objects.filter(present=True, character_id__in=character_ids)
    return came.select_related("game")


def _award_entries(chronicle_id: int) -> QuerySet[Entry]:
    return Entry.objects.filter(chronicle_id=chronicle_id, action__in=(AWARD, CLAIM_APPROVED))


def _lines_of(entries: QuerySet[Entry]) -> QuerySet[Line]:
    # Given the field exactly, PostgreSQL reads the whole index of awards again for each entry.
    return Line.objects.filter(entry__in=entries, field__startswith="xp_earned")


def _awards(rows: Iterable[tuple[Any, ...]]) -> Iterator[Award]:
    for entry_id, whose, before, after, detail, reason, reversed_by in rows:
        amount = Decimal(str(after)) - Decimal(str(before))
        earned_on = date.fromisoformat(detail["earned_on"])
        yield Award(entry_id, whose, amount, detail["category"], earned_on, reason, reversed_by)
