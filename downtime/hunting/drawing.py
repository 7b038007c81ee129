"""The map of hunting grounds, as one hunter sees them."""

from collections.abc import Sequence
from fractions import Fraction
from html import escape

from django.utils.safestring import SafeString

from chronicle.templatetags.ledger import percent
from downtime.hunting.preview import Option
from downtime.hunting.reading import Country
from downtime.town.drawing import picture, scenery
from downtime.town.models import District, Fief, Site, Town

Point = Sequence[int]
GOOD, FAIR = Fraction(9, 10), Fraction(3, 4)
# Markers are sized for a town this wide.
USUAL_WIDTH = 900
CLEARANCE = 50


def hunting_map(country: Country, places: Sequence[Option]) -> SafeString:
    town = Town.rows_of(country.chronicle.pk).first() if country.fiefs else None
    if not town:
        return SafeString("")
    districts = {fief.district_id: fief.district for fief in country.fiefs.values()}
    parts = [picture(town)]
    parts += [
        f'<polygon class="district shade-{shade % 5}" points="{_points(each.outline)}"/>'
        for shade, each in enumerate(districts.values())
    ]
    parts.append(scenery(town))
    parts += [
        f'<text class="name" x="{each.x}" y="{each.y}">{escape(each.name)}</text>'
        for each in districts.values()
    ]
    pins: dict[int, list[Point]] = {}
    for fief_id, x, y in Site.standing(town.chronicle_id).values_list("fief_id", "x", "y"):
        pins.setdefault(fief_id, []).append((x, y))
    scale = town.width / USUAL_WIDTH
    for fief, option in zip(country.fiefs.values(), places[:-1], strict=True):
        around = pins.get(fief.pk) or fief.outline or [(fief.district.x, fief.district.y)]
        parts.append(_range(fief, option, _clear_of(fief.district, _middle(around)), scale))
    return SafeString(
        f'<svg class="map grounds" viewBox="0 0 {town.width} {town.height}" role="group" '
        f'aria-label="Hunting grounds of {escape(town.name)}">{"".join(parts)}</svg>'
    )


def _range(fief: Fief, option: Option, middle: Point, scale: float) -> str:
    plan = option.plan
    chance, poaching = plan.odds.success, plan.ground.poaching
    styles = (
        "range",
        "good" if chance >= GOOD else "fair" if chance >= FAIR else "",
        "poaching" * poaching,
        "chosen" * option.chosen,
    )
    said = escape(
        f"{fief.name}: difficulty {plan.target}, {percent(chance)}{', poaching' * poaching}"
    )
    # The list below the map has the same links, so a keyboard need not cross them twice.
    return (
        f'<a class="{" ".join(filter(None, styles))}" href="{escape(option.query)}#difficulty" '
        f'aria-label="{said}" tabindex="-1"><title>{said}</title>'
        f'<polygon points="{_points(fief.outline)}"/>'
        f'<g transform="translate({middle[0]} {middle[1]}) scale({scale:.2f})">'
        f'<circle class="reach" r="56"/><circle class="head" r="33"/>'
        f"<text>{plan.target}{'!' * poaching}</text></g></a>"
    )


def _clear_of(district: District, marker: Point) -> Point:
    """Moved up or down, if it would hide the district's name."""
    x, y = marker
    if abs(y - district.y) >= CLEARANCE or abs(x - district.x) > 9 * len(district.name) + 33:
        return marker
    return [x, district.y + (CLEARANCE if y >= district.y else -CLEARANCE)]


def _points(outline: Sequence[Point]) -> str:
    return " ".join(f"{x:d},{y:d}" for x, y in outline)


def _middle(points: Sequence[Point]) -> Point:
    return [sum(point[axis] for point in points) // len(points) for axis in (0, 1)]
