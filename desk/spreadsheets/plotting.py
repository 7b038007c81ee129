"""Plain rectangles, for ground that comes without an outline."""

from collections.abc import Sequence
from math import ceil, sqrt

from downtime.town.plan import Point

Box = tuple[int, int, int, int]  # left, top, right and bottom


def divide(box: Box, count: int) -> list[Box]:
    """Rows of boxes that fill it."""
    left, top, right, bottom = box
    width, height = right - left, bottom - top
    rows = min(count, max(1, round(sqrt(count * height / max(width, 1)))))
    boxes: list[Box] = []
    for row in range(rows):
        across = ceil((count - len(boxes)) / (rows - row))
        upper, lower = (top + height * edge // rows for edge in (row, row + 1))
        boxes += [
            (left + width * at // across, upper, left + width * (at + 1) // across, lower)
            for at in range(across)
        ]
    return boxes


def corners(box: Box) -> tuple[Point, ...]:
    left, top, right, bottom = box
    return (left, top), (right, top), (right, bottom), (left, bottom)


def within(outline: Sequence[Point]) -> Box:
    across, down = zip(*outline, strict=True)
    return min(across), min(down), max(across), max(down)


def middle(box: Box) -> Point:
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2
