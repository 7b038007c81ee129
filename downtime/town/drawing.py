"""The map, as SVG."""

from collections.abc import Iterable, Sequence
from html import escape

from django.urls import reverse
from django.utils.safestring import SafeString

from downtime.models import District, Fief, Town
from downtime.town.survey import Sighting

# A letter as well as a colour, so that colour is never the only signal.
LETTERS = {"regular": "R", "fixture": "F", "uncontested": "U", "banked": "•"}
MARGIN = 30


def draw(
    town: Town,
    districts: Sequence[District],
    fiefs: Sequence[Fief],
    sightings: Iterable[Sighting],
    *,
    base: str,
    acting: int | None,
    zoom: District | None,
) -> SafeString:
    """The whole town, or one district with its sites named. `base` is the Rounds' address."""
    query = f"as={acting}" if acting else ""
    parts = [picture(town)]
    for shade, district in enumerate(districts):
        dimmed = " dimmed" if zoom and district != zoom else ""
        ground = shape(district.outline, f"district shade-{shade % 5}{dimmed}")
        # Whatever is not a pin leads to a closer look. The list of districts has the same links.
        closer = f"{base}?{query}&amp;district={district.pk}"
        parts.append(f'<a href="{closer}" tabindex="-1" aria-hidden="true">{ground}</a>')
    parts += [
        shape(fief.outline, "fief hers" if acting and fief.holder_id == acting else "fief")
        for fief in fiefs
    ]
    parts.append(scenery(town))
    if not zoom:
        parts += [
            f'<text class="name" x="{each.x}" y="{each.y}">{escape(each.name)}</text>'
            for each in districts
        ]
    parts += [_pin(each, base, query, named=bool(zoom)) for each in sightings]
    box = box_around(zoom.outline) if zoom and zoom.outline else f"0 0 {town.width} {town.height}"
    return SafeString(
        f'<svg class="map{" near" if zoom else ""}" viewBox="{box}" role="group" '
        f'aria-label="Map of {escape((zoom or town).name)}">{"".join(parts)}</svg>'
    )


def picture(town: Town) -> str:
    """The uploaded map, if there is one. It goes first in every drawing of the town."""
    if not town.picture:
        return ""
    address = reverse("town_picture", args=[town.chronicle.slug])
    return (
        f'<image class="picture" href="{address}?v={town.picture}" '
        f'width="{town.width}" height="{town.height}"/>'
    )


def scenery(town: Town) -> str:
    """Rivers, roads and contours. An uploaded map has its own."""
    return "".join(
        f'<path class="{escape(each["kind"])}" d="{escape(each["path"])}"/>'
        for each in ([] if town.picture else town.scenery)
    )


def shape(outline: Iterable[Sequence[int]], style: str) -> str:
    return f'<polygon class="{style}" points="{points(outline)}"/>'


def points(outline: Iterable[Sequence[int]]) -> str:
    return " ".join(f"{x:d},{y:d}" for x, y in outline)


def box_around(outline: Sequence[Sequence[int]]) -> str:
    xs, ys = [x for x, _ in outline], [y for _, y in outline]
    width, height = max(xs) - min(xs) + 2 * MARGIN, max(ys) - min(ys) + 2 * MARGIN
    side = max(width, height * 4 // 5)
    return f"{min(xs) - MARGIN - (side - width) // 2} {min(ys) - MARGIN} {side} {height}"


def _pin(sighting: Sighting, base: str, query: str, *, named: bool) -> str:
    site, mark = sighting.site, sighting.mark
    if sighting.taken and not sighting.tier:
        mark = "taken"
    radius = (10 if named else 14) + site.renown * (1 if named else 2)
    letter = "×" if mark == "taken" else LETTERS.get(mark, "")
    said = escape(f"{site.name}. {sighting.words}" if sighting.words else site.name)
    # The list beside the map has the same links, so a keyboard need not cross a hundred pins.
    return (
        f'<a class="pin {mark}" href="{base}sites/{site.pk}/?{query}" aria-label="{said}" '
        f'tabindex="-1"><title>{said}</title><g transform="translate({site.x} {site.y})">'
        f'<circle class="reach" r="35"/>'
        + (f'<circle class="halo" r="{radius + 6}"/>' if sighting.claimable else "")
        + f'<circle class="head" r="{radius}"/><text class="letter">{letter}</text>'
        + (_caption(site.name, radius) if named else "")
        + "</g></a>"
    )


def short_lines(name: str, letters: int = 12) -> list[str]:
    """A name broken up, since its neighbours on the map are close."""
    lines = [""]
    for word in name.split():
        if lines[-1] and len(lines[-1]) + len(word) > letters:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".strip()
    return lines


def _caption(name: str, radius: int) -> str:
    return "".join(
        f'<text class="caption" y="{radius + 13 + 12 * row}">{escape(line)}</text>'
        for row, line in enumerate(short_lines(name))
    )
