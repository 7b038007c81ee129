"""The figures as Markdown tables, with each miss marked."""

from collections.abc import Iterator


def judged(figure: float, most: float | None) -> str:
    if most is None:
        return str(figure)
    return f"{figure} (≤ {most})" if figure <= most else f"**{figure} (misses {most})**"


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.2f}"


def head(*titles: str) -> Iterator[str]:
    yield row(*titles)
    yield "|---" * len(titles) + "|"


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
