"""Keeping the stored borders true to the pins. They are derived, so the journal has no lines."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from downtime.models import District, Fief, Site, Town
from downtime.town.tracing import Plot, Point, encloses, middle, trace


def hand_drawn(row: District | Fief) -> list[list[int]]:
    return list(row.outline if row.drawn is None else row.drawn)


def retrace(town: Town) -> None:
    districts = list(District.standing(town.chronicle_id).order_by("pk"))
    fiefs = list(Fief.standing(town.chronicle_id).order_by("pk"))
    rows: list[District | Fief] = [*districts, *fiefs]
    by_hand = not town.traced and all(hand_drawn(row) for row in rows)
    traced = trace(town.width, town.height, {} if by_hand else _pins(town, districts, fiefs))
    stretch = town.height / (town.drawn_height or town.height)
    for row in rows:
        row.drawn = hand_drawn(row)
        if row.drawn and not town.traced:
            row.outline = [[x, round(y * stretch)] for x, y in row.drawn]
        else:
            found = traced.fiefs if isinstance(row, Fief) else traced.districts
            row.outline = found.get(row.pk, [])
    District.objects.bulk_update(districts, ["outline", "drawn"])
    Fief.objects.bulk_update(fiefs, ["outline", "drawn"])
    if not has_own_scenery(town):
        town.scenery = [{"kind": k, "path": path, "traced": True} for k, path in traced.scenery]
        town.save(update_fields=["scenery"])


def has_own_scenery(town: Town) -> bool:
    return any("traced" not in each for each in town.scenery)


def centre_of(fief: Fief) -> Point:
    if fief.x is not None and fief.y is not None:
        return fief.x, fief.y
    return middle(fief.outline or [(fief.district.x, fief.district.y)])


def strays(fiefs: Iterable[Fief], sites: Iterable[Site]) -> list[Site]:
    """Sites whose pins lie outside their fief's hand-drawn border."""
    drawn = {fief.pk: fief.outline for fief in fiefs if hand_drawn(fief)}
    return [s for s in sites if s.fief_id in drawn and not encloses(drawn[s.fief_id], (s.x, s.y))]


def _pins(
    town: Town, districts: Sequence[District], fiefs: Sequence[Fief]
) -> dict[Plot, list[Point]]:
    sites = defaultdict(list)
    for fief, x, y in Site.standing(town.chronicle_id).order_by("pk").values_list("fief", "x", "y"):
        sites[fief].append((x, y))
    pins: dict[Plot, list[Point]] = {
        (fief.district_id, fief.pk): sites[fief.pk] or [centre_of(fief)] for fief in fiefs
    }
    settled = {fief.district_id for fief in fiefs}
    return pins | {(d.pk, None): [(d.x, d.y)] for d in districts if d.pk not in settled}
