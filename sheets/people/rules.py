"""What each Background asks to have named."""

from dataclasses import dataclass

from chronicle.rulebooks.schema import Rulebook


@dataclass(frozen=True)
class Shape:
    background: str
    named: bool
    grounded: bool
    held: bool


def shapes(book: Rulebook) -> dict[str, Shape]:
    rule = book.people
    return {
        name: Shape(
            name, name in (*rule.named, *rule.held), name in rule.grounded, name in rule.held
        )
        for name in (*rule.named, *rule.held, *rule.grounded)
    }


def vessels(book: Rulebook, background: str, dots: int) -> int | None:
    sizes = book.people.herd_sizes
    if background != book.people.herd or not sizes:
        return None
    return sizes[min(dots, len(sizes)) - 1] if dots else 0


def room(book: Rulebook, background: str, dots: int) -> int:
    """How many names her dots give weight to."""
    herd = vessels(book, background, dots)
    return dots * book.people.names_per_dot if herd is None else herd


def unnamed(book: Rulebook, shape: Shape, dots: int, names: int) -> int:
    """How many she still owes. One name does for ground, however many dots cover it."""
    owed = room(book, shape.background, dots)
    return max((min(owed, 1) if shape.grounded else owed) - names, 0)
