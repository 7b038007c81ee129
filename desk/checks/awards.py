"""Awards made twice, and awards past the monthly cap."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import Count, F, QuerySet, Subquery, Window
from django.db.models.fields.json import KT
from django.db.models.functions import Left

from chronicle.figures import long_date, plain
from chronicle.journal.tracking import Kind
from chronicle.models import Entry, Line
from desk.checks import rules
from desk.checks.finding import Concern, Finding, ids_of
from desk.checks.hindsight import Hindsight
from desk.checks.rules import Award
from desk.games.models import UNLISTED, Attendance
from salon.status.models import Deed
from salon.status.reading import acts
from sheets.experience.cap import AWARD, CLAIM_APPROVED


def duplicate_awards(then: Hindsight) -> Iterator[Finding]:
    # The database finds those that share an occasion, so that the rest are never fetched.
    occasion: list[Any] = [F("subject_id"), KT("detail__category"), KT("detail__earned_on")]
    lines = _lines_of(_award_entries(then)).annotate(alike=Window(Count("pk"), occasion))
    suspects = Line.objects.filter(pk__in=ids_of(lines.filter(alike__gt=1)))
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
    grants = acts(then.chronicle.pk).filter(deed=Deed.GRANTED, change=1, stands=True).order_by("pk")
    first: dict[tuple[object, ...], int] = {}
    for entry_id, whose, name, by, why, scope, night in grants.values_list(
        "entry_id", "character_id", "name", "by_id", "why", "scope", "night"
    ):
        earlier = first.setdefault((whose, name, by, rules.gist(why), scope, night), entry_id)
        if earlier != entry_id:
            giver = then.names.get(by, "The storytellers")
            said = f"{giver} had already granted {name} to {then.names[whose]} that night"
            yield Finding(
                Concern.DUPLICATE, entry_id, whose, f"{said}, for the same reason.", earlier
            )


def awards_over_the_cap(then: Hindsight) -> Iterator[Finding]:
    # The cap gives way only to an override, so no other award need be added up.
    entries = _award_entries(then)
    month = Left(KT("detail__earned_on"), 7)
    suspects = _lines_of(entries.filter(override=True)).annotate(month=month)
    found = list(suspects.values_list("entry_id", "subject_id", "month"))
    over = {entry_id for entry_id, _, _ in found}
    lines = _lines_of(entries).alias(month=month)
    lines = lines.filter(
        subject_id__in={whose for _, whose, _ in found}, month__in={when for _, _, when in found}
    )
    hers = defaultdict(list)
    for award in _awards(lines) if over else ():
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
    games = Line.objects.filter(chronicle=chronicle, kind=Kind.GAME).order_by("pk")
    # Nobody checked in at a game that was imported, until its doors were opened here.
    games = games.exclude(field="stage", before=UNLISTED).exclude(field="stage", after=UNLISTED)
    entries = _award_entries(then).filter(pk__gt=Subquery(games.values("entry_id")[:1]))
    # Session's End settles her check-in in the entry that awards for it.
    at_the_end = games.filter(subject=Attendance.subject, field="settled").values("entry_id")
    lines = _lines_of(entries.filter(reversal=None).exclude(pk__in=at_the_end))
    category = chronicle.book.games.attendance_category
    awards = list(_awards(lines.filter(detail__category=category)))
    came = Attendance.objects.filter(
        present=True, character__in={0, *(each.character_id for each in awards)}
    )
    spans = defaultdict(list)
    for each in came.select_related("game"):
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


def _award_entries(then: Hindsight) -> QuerySet[Entry]:
    return Entry.objects.filter(chronicle=then.chronicle, action__in=(AWARD, CLAIM_APPROVED))


def _lines_of(entries: QuerySet[Entry]) -> QuerySet[Line]:
    return Line.objects.filter(entry__in=entries, field="xp_earned")


def _awards(lines: QuerySet[Line]) -> Iterator[Award]:
    columns = ("entry_id", "subject_id", "before", "after", "detail")
    for entry_id, whose, before, after, detail, reason, reversed_by in lines.values_list(
        *columns, "entry__reason", "entry__reversal"
    ):
        amount = Decimal(str(after)) - Decimal(str(before))
        earned_on = date.fromisoformat(detail["earned_on"])
        yield Award(entry_id, whose, amount, detail["category"], earned_on, reason, reversed_by)
