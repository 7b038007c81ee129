"""Balances over time, as SVG and as the same figures in a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from html import escape

from django.utils.safestring import SafeString

from chronicle.figures import dollars, long_date, plain
from desk.history.rules import Point, scale

# Heights are pixels, so that the lettering keeps its size. Widths stretch to the page.
TOP, FLOOR, HEIGHT, WIDTH = 20, 170, 195, 1000
# The last step needs some width to be seen.
LAST = 960


@dataclass(frozen=True)
class Chart:
    title: str
    when: str
    series: tuple[str, ...]
    drawing: SafeString
    rows: list[tuple[date, list[str]]]

    @property
    def table_body(self) -> SafeString:
        def cells(values: list[str]) -> str:
            return "".join(f'<td class="n">{escape(value)}</td>' for value in values)

        return SafeString(
            "".join(
                f'<tr><th scope="row">{long_date(day)}</th>{cells(values)}</tr>'
                for day, values in self.rows
            )
        )


def xp_chart(points: Sequence[Point]) -> Chart | None:
    if not any(any(point.values) for point in points):
        return None
    return _chart("XP over time", "Date", ("Earned", "Unspent"), points, plain)


def purse_chart(points: Sequence[Point]) -> Chart | None:
    if not points:
        return None
    return _chart("Purse over time", "Night", ("Purse",), points, lambda d: dollars(int(d * 100)))


def _chart(
    title: str,
    when: str,
    series: tuple[str, ...],
    points: Sequence[Point],
    write: Callable[[Decimal], str],
) -> Chart:
    marks = scale([value for point in points for value in point.values])
    first, last = points[0].day, points[-1].day

    def x(day: date) -> str:
        return f"{(day - first).days * LAST / ((last - first).days or 1):.1f}"

    def y(value: Decimal | int) -> str:
        return f"{FLOOR - float(value - marks[0]) * (FLOOR - TOP) / (marks[-1] - marks[0]):.1f}"

    grid = "".join(
        f'<line class="{"rule" if mark else "zero"}" x2="100%" y1="{y(mark)}" y2="{y(mark)}"/>'
        for mark in marks
    )
    labels = "".join(
        f'<text y="{y(mark)}" dy="-4">{write(Decimal(mark)).removesuffix(".00")}</text>'
        for mark in marks
    )
    labels += f'<text y="{HEIGHT - 5}">{long_date(first)}</text>'
    if last != first:
        labels += f'<text class="end" x="100%" y="{HEIGHT - 5}">{long_date(last)}</text>'
    paths = ""
    for place, name in enumerate(series):
        steps = "".join(f"H{x(point.day)}V{y(point.values[place])}" for point in points)
        path = f"M0 {y(points[0].values[place])}{steps}H{WIDTH}"
        if name == series[-1]:
            paths += f'<path class="fill" d="{path}V{y(0)}H0z"/>'
        paths += f'<path class="{"main" if name == series[-1] else "other"}" d="{path}"/>'
    now = ", ".join(f"{name} {write(v)}" for name, v in zip(series, points[-1].values, strict=True))
    drawing = SafeString(
        f'<svg class="graph" width="100%" height="{HEIGHT}" role="img" '
        f'aria-label="{escape(title)}, ending at: {escape(now)}">{grid}'
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" preserveAspectRatio="none">{paths}</svg>'
        f"{labels}</svg>"
    )
    rows = [(point.day, [write(value) for value in point.values]) for point in points]
    return Chart(title, when, series, drawing, rows)
