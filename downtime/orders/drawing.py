"""The town shaded by its hunts, as SVG."""

from collections.abc import Sequence
from html import escape
from math import ceil

from django.utils.safestring import SafeString

from chronicle.figures import counted
from downtime.orders.pressure import Pressure
from downtime.town.drawing import picture, scenery, shape, short_lines
from downtime.town.models import Fief, Town
from downtime.town.tracing import middle

SHADES = 4
HATCH = (
    '<defs><pattern id="poached" width="16" height="16" patternUnits="userSpaceOnUse" '
    'patternTransform="rotate(45)"><line x1="8" x2="8" y2="16"/></pattern></defs>'
)


def step(pressures: Sequence[Pressure]) -> int:
    """How many hunts each shade stands for, so that the busiest fief has one of the deepest."""
    return max(ceil(max((each.hunts for each in pressures if each.fief), default=0) / SHADES), 1)


def legend(pressures: Sequence[Pressure]) -> list[str]:
    size = step(pressures)
    lows = range(1, size * SHADES + 1, size)
    return ["0", *(f"{low}–{low + size - 1}" if size > 1 else str(low) for low in lows)]


def draw(town: Town, pressures: Sequence[Pressure], *, query: str, chosen: str) -> SafeString:
    """`query` keeps the span when a fief is followed to its hunts."""
    size, grounds, marks = step(pressures), [], []
    for each in pressures:
        if not (fief := each.fief) or fief.retired:
            continue
        said = f"{each.name}: {counted(each.hunts, 'hunt')}"
        said += f", {each.poached} poached" if each.poached else ""
        # The table has the same links, so a keyboard need not cross the map.
        link = (
            f'<a href="?{escape(query)}&amp;ground={each.key}#hunts" tabindex="-1" '
            f'aria-hidden="true"><title>{escape(said)}</title>'
        )
        style = f"hunted-{ceil(each.hunts / size)}{' chosen' if each.key == chosen else ''}"
        hatch = shape(fief.outline, "hatched") if each.poached else ""
        grounds.append(f"{link}{shape(fief.outline, style)}{hatch}</a>")
        if fief.outline:
            marks.append(f"{link}{_mark(each, fief, town.width / 1000)}</a>")
    return SafeString(
        f'<svg class="map pressure" viewBox="0 0 {town.width} {town.height}" role="group" '
        f'aria-label="Hunts in {escape(town.name)}, by fief. The table has the figures.">'
        f"{HATCH}{picture(town)}{''.join(grounds)}{scenery(town)}{''.join(marks)}</svg>"
    )


def _mark(pressure: Pressure, fief: Fief, scale: float) -> str:
    """The count in a circle, or in a diamond where any of it was poached."""
    x, y = middle(fief.outline)
    drawn = ""
    if pressure.hunts:
        head = '<path d="M0-36 36 0 0 36-36 0z"/>' if pressure.poached else '<circle r="26"/>'
        drawn = f'{head}<text class="count">{pressure.hunts}</text>'
    top = 48 if drawn else 0
    drawn += "".join(
        f'<text class="caption" y="{top + 22 * row}">{escape(line)}</text>'
        for row, line in enumerate(short_lines(fief.name, 11))
    )
    return f'<g class="mark" transform="translate({x} {y}) scale({scale:.2f})">{drawn}</g>'
