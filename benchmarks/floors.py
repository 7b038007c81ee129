"""Each page against the floor, and against itself at ten times the size."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from statistics import median

from django.urls import reverse

from benchmarks import pages
from benchmarks.bench import Bench
from benchmarks.browser import STRANGER, Browser
from benchmarks.history import SLUG
from benchmarks.pages import PLAYER, Page
from benchmarks.report import head, judged, ms, row
from benchmarks.timing import Trial, medians

MOST_GROWTH = 1.5
# There are hundreds of linked pages, so each is timed this many times less often.
FEWER = 5
TITLES = ("Page", "Floor, ms", "Page, ms", "× floor", "Queries", "At ten times the size")


@dataclass(frozen=True)
class Timed:
    page: Page
    queries: int
    floor: float
    usual: float
    # None where the large database has no link to this page.
    large: float | None

    @property
    def floors(self) -> float:
        return round(self.usual / self.floor, 2)

    @property
    def growth(self) -> float | None:
        return None if self.large is None else round(self.large / self.usual, 2)

    @property
    def misses(self) -> bool:
        return self.floors > self.page.most_floors or (self.growth or 0) > MOST_GROWTH

    def __str__(self) -> str:
        return row(
            self.page.name,
            ms(self.floor),
            ms(self.usual),
            judged(self.floors, self.page.most_floors),
            judged(self.queries, self.page.most_queries),
            "no link" if self.growth is None else judged(self.growth, MOST_GROWTH),
        )


def named(bench: Bench) -> Iterator[str]:
    usual, large = (list(pages.named(each, bench.size)) for each in (bench.usual, bench.large))
    yield from head(*TITLES)
    yield from map(str, measure(bench, usual, large, bench.repeats))


def linked(bench: Bench) -> Iterator[str]:
    usual, large = map(pages.linked, (bench.usual, bench.large))
    yield from summed("linked", measure(bench, usual, large, briefly(bench)))


def briefly(bench: Bench) -> int:
    return max(bench.repeats // FEWER, 1)


def summed(kind: str, timings: Iterable[Timed]) -> Iterator[str]:
    """A table of many pages, and then a line about them all."""
    yield from head(*TITLES)
    timed = []
    for each in timings:
        timed.append(each)
        yield str(each)
    if timed:
        yield (
            f"\n{len(timed)} {kind} pages; the median is {median(t.floors for t in timed):.2f} × "
            f"the floor. {sum(each.misses for each in timed)} miss a target."
        )


def measure(
    bench: Bench, usual: Iterable[Page], large: Iterable[Page], repeats: int
) -> Iterator[Timed]:
    floor, twins = reverse("floor", args=[SLUG]), {page.name: page for page in large}
    browser_of = cache(Browser)
    for page in usual:
        if not re.search(bench.match, page.name):
            continue
        trials: list[Trial] = []
        queries = []
        for database, each in ((bench.usual, page), (bench.large, twins.get(page.name))):
            if each:
                browser = browser_of(database, each.reader, each.session)
                # A stranger has no membership for the floor to load.
                member = browser_of(database, PLAYER, "") if each.reader == STRANGER else browser
                queries.append(browser.queries(each.address))
                # The large floor is not reported, but both pages must follow the same work.
                trials += [partial(member.time, floor), partial(browser.time, each.address)]
        usual_floor, usual_page, *rest = medians(trials, repeats)
        yield Timed(page, max(queries), usual_floor, usual_page, rest[-1] if rest else None)
