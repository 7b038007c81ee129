"""The map of hunting grounds, as one hunter sees them."""

from collections.abc import Sequence
from fractions import Fraction
from html import escape

from django.utils.safestring import SafeString

from chronicle.templatetags.ledger import percent
from downtime.hunting import queries
from downtime.hunting.preview import Option
from downtime.hunting.reading import Country
from downtime.town.drawing import picture, points, scenery, shape
from downtime.town.models import District, Fief
from downtime.town.reading import town_of
from downtime.town.tracing import middle

Point = Sequence[int]
GOOD, FAIR = Fraction(9, 10), Fraction(3, 4)
# Markers are sized for a town this wide.
USUAL_WIDTH = 900
CLEARANCE = 50


def hunting_map(country: Country, places: Sequence[Option]) -> SafeString:
    town = town_of(country.chronicle) if country.fiefs else None
    if not town:
        return SafeString("")
    districts = {fief.district_id: fief.district for fief in country.fiefs.values()}
    parts = [picture(town)]
    parts += [
        shape(each.outline, f"district shade-{shade % 5}")
        for shade, each in enumerate(districts.values())
    ]
    parts.append(scenery(town))
    parts += [
        f'<text class="name" x="{each.x}" y="{each.y}">{escape(each.name)}</text>'
        for each in districts.values()
    ]
    pins: dict[int, list[Point]] = {}
    for fief_id, x, y in queries.pins(town.chronicle_id):
        pins.setdefault(fief_id, []).append((x, y))
    scale = town.width / USUAL_WIDTH
    for fief, option in zip(country.fiefs.values(), places[:-1], strict=True):
        around = pins.get(fief.pk) or fief.outline or [(fief.district.x, fief.district.y)]
        parts.append(_range(fief, option, _clear_of(fief.district, middle(around)), scale))
    return SafeString(
        f'<svg class="map grounds" viewBox="0 0 {town.width} {town.height}" role="group" '
        f'aria-label="Hunting grounds of {escape(town.name)}">{"".join(parts)}</svg>'
    )


def _range(fief: Fief, option: Option, marker: Point, scale: float) -> str:
    plan = option.plan
    chance, poaching = plan.chance, plan.ground.poaching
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
        f'<polygon points="{points(fief.outline)}"/>'
        f'<g transform="translate({marker[0]} {marker[1]}) scale({scale:.2f})">'
        f'<circle class="reach" r="56"/><circle class="head" r="33"/>'
        f"<text>{plan.target}{'!' * poaching}</text></g></a>"
    )


def _clear_of(district: District, marker: Point) -> Point:
    """Moved up or down, if it would hide the district's name."""
    x, y = marker
    if abs(y - district.y) >= CLEARANCE or abs(x - district.x) > 9 * len(district.name) + 33:
        return marker
    return [x, district.y + (CLEARANCE if y >= district.y else -CLEARANCE)]
