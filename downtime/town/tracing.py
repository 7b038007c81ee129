"""Borders, streets and contours for a town that has only pins.

The map is cut into small cells, and each goes to the nearest pin within reach. Neighbours share
the corners of those cells, so their borders still meet after smoothing.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import cos, dist, sin, sqrt, tau

Point = tuple[int, int]
Spot = tuple[float, float]
# A district's id and a fief's. The fief is None for a district that has none yet.
Plot = tuple[int, int | None]

CELL = 10
SMOOTHING = 6
# Contours lie at these multiples of a pin's reach.
CONTOURS = (1.15, 1.35, 1.6)
# Land between two pins of one fief leans towards it, but never takes another's pin.
LANE_STEP, LANE_HANDICAP = 40, 25


@dataclass(frozen=True)
class Tracing:
    districts: dict[int, list[Point]]
    fiefs: dict[int, list[Point]]
    scenery: list[tuple[str, str]]


def trace(width: int, height: int, pins: Mapping[Plot, Sequence[Point]]) -> Tracing:
    every = [pin for each in pins.values() for pin in each]
    if not every:
        return Tracing({}, {}, [])
    reach = min(max(0.75 * sqrt(width * height / len(every)), 70), 150)
    nearest = _nearest(width, height, pins, reach * CONTOURS[-1])
    owners = {cell: plot for cell, (far, plot) in nearest.items() if far <= reach}
    corners = _smoothed(owners)
    fiefs: dict[int, set[Point]] = defaultdict(set)
    districts: dict[int, set[Point]] = defaultdict(set)
    for cell, (district, fief) in owners.items():
        districts[district].add(cell)
        if fief is not None:
            fiefs[fief].add(cell)
    traced = Tracing(
        {pk: _joined(_rings(cells, corners)) for pk, cells in districts.items()},
        {pk: _joined(_rings(cells, corners)) for pk, cells in fiefs.items()},
        [("contour", _contours(width, height, nearest, reach)), *_streets(pins)],
    )
    for (district, fief), own in pins.items():
        # Pins stacked on one spot leave all but one with no land.
        if own and not traced.districts.get(district):
            traced.districts[district] = _circle(own[0])
        if own and fief is not None and not traced.fiefs.get(fief):
            traced.fiefs[fief] = _circle(own[0])
    return traced


def encloses(outline: Sequence[Sequence[int]], point: Point) -> bool:
    x, y = point
    inside = False
    for (ax, ay), (bx, by) in zip(outline, [*outline[1:], *outline[:1]], strict=True):
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
    return inside


def middle(points: Sequence[Sequence[int]]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) // len(xs), sum(ys) // len(ys)


def free_spot(width: int, height: int, near: Point, taken: Collection[Point], gap: int) -> Point:
    """The first place on a spiral from `near` that is `gap` from everything, or the roomiest."""
    best, most = near, -1.0
    for step in range(400):
        far, turn = 40 * sqrt(step), step * 2.4
        spot = round(near[0] + far * cos(turn)), round(near[1] + far * sin(turn))
        if 0.1 * width <= spot[0] <= 0.9 * width and 0.1 * height <= spot[1] <= 0.9 * height:
            room = min((dist(spot, each) for each in taken), default=gap)
            if room >= gap:
                return spot
            if room > most:
                best, most = spot, room
    return best


def _bent(x: float, y: float) -> Spot:
    """Distances are measured on a gently rippled sheet, so that no border is ruled straight."""
    return (
        x + 15 * sin(y / 53 + x / 170) + 5 * sin(y / 21 + 2),
        y + 15 * sin(x / 61 + y / 190 + 1) + 5 * sin(x / 23),
    )


def _nearest(
    width: int, height: int, pins: Mapping[Plot, Sequence[Point]], limit: float
) -> dict[Point, tuple[float, Plot]]:
    columns, rows, span = width // CELL, height // CELL, int(limit / CELL) + 5
    bent = [
        [_bent((i + 0.5) * CELL, (j + 0.5) * CELL) for j in range(rows)] for i in range(columns)
    ]
    found: dict[Point, tuple[float, Plot]] = {}
    for plot, own in pins.items():
        for (x, y), handicap in _seeds(own):
            seed, column, row = _bent(x, y), int(x / CELL), int(y / CELL)
            for i in range(max(column - span, 0), min(column + span + 1, columns)):
                for j in range(max(row - span, 0), min(row + span + 1, rows)):
                    far = dist(seed, bent[i][j]) + handicap
                    if far <= limit and ((i, j) not in found or far < found[i, j][0]):
                        found[i, j] = far, plot
    return found


def _seeds(pins: Sequence[Point]) -> Iterator[tuple[Spot, int]]:
    yield from ((pin, 0) for pin in pins)
    for a, b in _shortest_links(pins):
        steps = int(dist(a, b) / LANE_STEP)
        for step in range(1, steps):
            share = step / steps
            yield (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share), LANE_HANDICAP


def _shortest_links(pins: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    """A minimum spanning tree."""
    waiting = {pin: (dist(pin, pins[0]), pins[0]) for pin in pins if pin != pins[0]}
    while waiting:
        joined = min(waiting, key=waiting.__getitem__)
        yield waiting.pop(joined)[1], joined
        for pin, (far, _) in waiting.items():
            if dist(pin, joined) < far:
                waiting[pin] = dist(pin, joined), joined


def _sides(cell: Point) -> Iterator[tuple[Point, Point, Point]]:
    """Clockwise: the cell beyond each side, and the side's two ends."""
    i, j = cell
    yield (i, j - 1), (i, j), (i + 1, j)
    yield (i + 1, j), (i + 1, j), (i + 1, j + 1)
    yield (i, j + 1), (i + 1, j + 1), (i, j + 1)
    yield (i - 1, j), (i, j + 1), (i, j)


def _smoothed(owners: Mapping[Point, object]) -> dict[Point, Point]:
    """Where each corner on a border ends up. Every second one is dropped, but no junction."""
    links: dict[Point, set[Point]] = defaultdict(set)
    for cell, owner in owners.items():
        for beyond, start, end in _sides(cell):
            if owners.get(beyond) != owner:
                links[start].add(end)
                links[end].add(start)
    at: dict[Point, Spot] = {corner: (corner[0] * CELL, corner[1] * CELL) for corner in links}
    for _ in range(SMOOTHING):
        before = dict(at)
        for corner, ends in links.items():
            if len(ends) == 2:
                (ax, ay), (bx, by), (x, y) = (before[each] for each in (*ends, corner))
                at[corner] = (ax + bx + 2 * x) / 4, (ay + by + 2 * y) / 4
    return {
        corner: (round(x), round(y))
        for corner, (x, y) in at.items()
        if len(links[corner]) > 2 or sum(corner) % 2 == 0
    }


def _rings(cells: Collection[Point], corners: Mapping[Point, Point]) -> list[list[Point]]:
    onward = defaultdict(list)
    for cell in sorted(cells):
        for beyond, start, end in _sides(cell):
            if beyond not in cells:
                onward[start].append(end)
    rings = []
    for corner in list(onward):
        ring = []
        while onward[corner]:
            if corner in corners:
                ring.append(corners[corner])
            corner = onward[corner].pop()
        if len(ring) > 4:
            rings.append(ring)
    return sorted(rings, key=len, reverse=True)


def _joined(rings: Sequence[list[Point]]) -> list[Point]:
    """One polygon. An island or a hole is reached by a line that is walked out and back."""
    whole = rings[0] if rings else []
    for ring in rings[1:]:
        _, i, j = min((dist(a, b), i, j) for i, a in enumerate(whole) for j, b in enumerate(ring))
        whole = [*whole[: i + 1], *ring[j:], *ring[: j + 1], *whole[i:]]
    return whole


def _circle(centre: Point) -> list[Point]:
    turns = (tau * step / 16 for step in range(16))
    return [(round(centre[0] + 35 * cos(t)), round(centre[1] + 35 * sin(t))) for t in turns]


def _contours(
    width: int, height: int, nearest: Mapping[Point, tuple[float, Plot]], reach: float
) -> str:
    path = []
    for multiple in CONTOURS:
        within = {cell: True for cell, (far, _) in nearest.items() if far <= reach * multiple}
        for ring in _rings(within, _smoothed(within)):
            was_on_frame = False
            for step, (x, y) in enumerate([*ring, ring[0]]):
                # A contour that runs off the map is not drawn along its frame.
                on_frame = not (CELL < x < width - CELL and CELL < y < height - CELL)
                path.append(f"{'M' if not step or (on_frame and was_on_frame) else 'L'}{x} {y}")
                was_on_frame = on_frame
    return "".join(path)


def _streets(pins: Mapping[Plot, Sequence[Point]]) -> list[tuple[str, str]]:
    """Streets within a district, and roads between them."""
    district_of = {pin: plot[0] for plot, own in pins.items() for pin in own}
    paths = {"street": "", "road": ""}
    for (ax, ay), (bx, by) in _shortest_links(list(district_of)):
        kind = "street" if district_of[ax, ay] == district_of[bx, by] else "road"
        across, down = (bx - ax) // 3, (by - ay) // 3
        paths[kind] += (
            f"M{ax} {ay}C{ax + across - down // 2} {ay + down + across // 2} "
            f"{bx - across + down // 2} {by - down - across // 2} {bx} {by}"
        )
    return [(kind, path) for kind, path in paths.items() if path]
