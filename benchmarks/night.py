"""Settling a night, against inserting the journal lines that it writes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from django.db import transaction

from benchmarks.bench import Bench
from benchmarks.databases import Database
from benchmarks.history import SLUG
from benchmarks.report import head, judged, ms, row
from benchmarks.timing import medians, seconds
from chronicle.journal.bulk import Draft, insert_lines
from chronicle.journal.writing import Machine
from chronicle.models import Chronicle, Entry, Line
from downtime.night.services import turn_night

MOST_INSERTS = 3
# A night takes as long as dozens of pages.
PAGES_TO_A_NIGHT = 5


@dataclass(frozen=True)
class NightTimes:
    cards: int
    lines: int
    night: float
    bulk_create: float
    journals_own: float


def table(bench: Bench) -> Iterator[str]:
    timed = _measure(bench.large, max(bench.repeats // PAGES_TO_A_NIGHT, 1))
    yield from head(f"A night of {timed.cards:,} cards", "ms", "The night, × this")
    yield row("Settling it", ms(timed.night), "")
    for name, baseline, most in (
        ("`bulk_create`", timed.bulk_create, MOST_INSERTS),
        ("The journal's own insert", timed.journals_own, None),
    ):
        ratio = judged(round(timed.night / baseline, 2), most)
        yield row(f"{name} of its {timed.lines:,} lines", ms(baseline), ratio)


def _measure(database: Database, repeats: int) -> NightTimes:
    database.use()
    chronicle = Chronicle.objects.get(slug=SLUG)
    turn = partial(turn_night, Machine(chronicle.pk), chronicle.night)
    with _rolled_back():
        entry, cards = turn()
        drafts = [Draft(*each) for each in entry.lines.order_by("pk").values_list(*Draft._fields)]
    # That entry is gone, so the baselines hang their lines on the last one that stands.
    last = Entry.objects.latest("pk").pk

    def night() -> float:
        with _rolled_back():
            return seconds(turn)

    def bulk_create() -> float:
        lines = [Line(entry_id=last, chronicle=chronicle, **draft._asdict()) for draft in drafts]
        with _rolled_back():
            return seconds(lambda: Line.objects.bulk_create(lines))

    def journals_own() -> float:
        with _rolled_back():
            return seconds(lambda: insert_lines(last, chronicle.pk, drafts))

    times = medians([night, bulk_create, journals_own], repeats)
    database.vacuum()
    return NightTimes(len(cards), len(drafts), *times)


@contextmanager
def _rolled_back() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
