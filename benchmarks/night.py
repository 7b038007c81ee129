"""Settling a night, against inserting the journal lines that it writes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from django.db import transaction

from benchmarks.databases import Database
from benchmarks.history import SLUG
from benchmarks.timing import medians, seconds
from chronicle.journal.bulk import Draft, insert_lines
from chronicle.journal.writing import Machine
from chronicle.models import Chronicle, Entry, Line
from downtime.night.services import turn_night

MOST_INSERTS = 3


@dataclass(frozen=True)
class NightTimes:
    cards: int
    lines: int
    night: float
    bulk_create: float
    executemany: float


def measure(database: Database, repeats: int) -> NightTimes:
    database.use()
    chronicle = Chronicle.objects.get(slug=SLUG)
    turn = partial(turn_night, Machine(chronicle.pk), chronicle.night)
    with _rolled_back():
        entry, cards = turn()
        drafts = [Draft(*row) for row in entry.lines.order_by("pk").values_list(*Draft._fields)]
    # That entry is gone, so the baselines hang their lines on the last one that stands.
    last = Entry.objects.latest("pk").pk

    def night() -> float:
        with _rolled_back():
            return seconds(turn)

    def bulk_create() -> float:
        lines = [Line(entry_id=last, chronicle=chronicle, **draft._asdict()) for draft in drafts]
        with _rolled_back():
            return seconds(lambda: Line.objects.bulk_create(lines))

    def executemany() -> float:
        with _rolled_back():
            return seconds(lambda: insert_lines(last, chronicle.pk, drafts))

    times = medians([night, bulk_create, executemany], repeats)
    database.vacuum()
    return NightTimes(len(cards), len(drafts), *times)


@contextmanager
def _rolled_back() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
