"""The pages that the demo has no link to, or that are busy only in a state that it is not in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from django.db import transaction

from benchmarks import floors, pages
from benchmarks.bench import Bench
from benchmarks.databases import Database, copied
from benchmarks.floors import Timed
from benchmarks.pages import Page
from benchmarks.scenes import accounts, desk, downtime, hall, imports, salon, sheets, town
from benchmarks.scenes.stage import Stage

Scene = Callable[[Stage], Iterator[Page]]

# An act's pages are timed before the next is staged, since that may take their state away.
ACTS: tuple[tuple[Scene, ...], ...] = (
    (
        *(accounts.doors, accounts.halfway),
        *(sheets.drafts, sheets.purchases, sheets.wounds, sheets.beast, sheets.ending),
        *(salon.court, salon.petition, town.ground, town.ruins, desk.paper, desk.odds_and_ends),
        *(downtime.open_queue, downtime.fined, imports.previewed),
    ),
    (imports.confirmed, hall.full, downtime.closed),
    (downtime.released, desk.turning),
)


def table(bench: Bench) -> Iterator[str]:
    reached: list[Page] = []
    with copied(bench.usual) as usual, copied(bench.large) as large:
        timings = _timings(replace(bench, usual=usual, large=large), reached)
        yield from floors.summed("staged", timings)
    if not bench.match:
        yield from _left_out(bench, reached)


def play(act: Sequence[Scene]) -> list[Page]:
    with transaction.atomic():
        staged = [page for scene in act for page in scene(Stage())]
        # Nobody is listening, and each check-in would draw the whole hall's pages again.
        transaction.get_connection().run_on_commit.clear()
    return staged


def _timings(bench: Bench, reached: list[Page]) -> Iterator[Timed]:
    repeats = 1 if bench.small else floors.briefly(bench)
    for act in ACTS:
        usual, large = _staged(act, bench.usual), _staged(act, bench.large)
        reached += usual
        yield from floors.measure(bench, usual, large, repeats)


def _staged(act: Sequence[Scene], copy: Database) -> list[Page]:
    copy.use()
    staged = play(act)
    copy.vacuum()
    return staged


def _left_out(bench: Bench, staged: list[Page]) -> Iterator[str]:
    reasons = "; ".join(f"`{name}` {why}" for name, why in pages.UNTIMED.items())
    yield f"\nNot pages to time: {reasons}."
    reached = [*staged, *pages.linked(bench.usual), *pages.named(bench.usual, bench.size)]
    if missed := pages.unreached(reached):
        names = ", ".join(f"`{name}`" for name in missed)
        yield f"\n{len(missed)} routes answer a GET and are not timed, for want of a link: {names}."
    else:
        yield "Every other route that gives a page is timed."
