"""The figures as Markdown tables, with each miss marked."""

from collections.abc import Iterable, Iterator

from benchmarks.night import MOST_INSERTS, NightTimes
from benchmarks.pages import MOST_GROWTH, PageTimes


def pages(timed: Iterable[PageTimes]) -> Iterator[str]:
    yield from _head("Page", "Floor, ms", "Page, ms", "× floor", "Queries", "At ten times the size")
    for each in timed:
        yield _row(
            each.page.name,
            _ms(each.floor),
            _ms(each.usual),
            _judged(round(each.usual / each.floor, 2), each.page.most_floors),
            _judged(each.queries, each.page.most_queries),
            _judged(round(each.large / each.usual, 2), MOST_GROWTH),
        )


def night(timed: NightTimes) -> Iterator[str]:
    yield from _head(f"A night of {timed.cards:,} cards", "ms", "The night, × this")
    yield _row("Settling it", _ms(timed.night), "")
    for name, baseline, most in (
        ("bulk_create", timed.bulk_create, MOST_INSERTS),
        ("executemany", timed.executemany, None),
    ):
        ratio = _judged(round(timed.night / baseline, 2), most)
        yield _row(f"`{name}` of its {timed.lines:,} lines", _ms(baseline), ratio)


def _judged(figure: float, most: float | None) -> str:
    if most is None:
        return str(figure)
    return f"{figure} (≤ {most})" if figure <= most else f"**{figure} (misses {most})**"


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:.2f}"


def _head(*titles: str) -> Iterator[str]:
    yield _row(*titles)
    yield "|---" * len(titles) + "|"


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
