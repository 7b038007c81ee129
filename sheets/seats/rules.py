"""How much of a sphere a city has, and who has room to rise or fall in it.

A holder sits at her paid level. Each level that she has earned above it reserves a seat too,
so paying never needs a free seat, and her old one opens only when she has paid.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from chronicle.figures import Part, counted, total
from chronicle.rulebooks.schema import Rulebook
from sheets.characters.rules import HIGHEST_RATING

GROUP = "influence"
ATTRIBUTES = ("physical", "social", "mental")

Seat = tuple[str, int]  # sphere and level
Traits = Mapping[tuple[str, str], int]


@dataclass(frozen=True)
class Holding:
    character_id: int
    sphere: str
    paid: int
    # Levels above `paid` that are hers once she pays.
    earned: int = 0

    @property
    def reach(self) -> int:
        return self.paid + self.earned

    @property
    def levels(self) -> range:
        return range(self.paid or 1, self.paid + self.earned + 1)

    @property
    def seats(self) -> frozenset[Seat]:
        return frozenset((self.sphere, level) for level in self.levels)


@dataclass(frozen=True)
class Overfill:
    sphere: str
    level: int
    seats: int
    holders: tuple[Holding, ...]

    def __str__(self) -> str:
        return (
            f"{self.sphere} {self.level} has {counted(self.seats, 'seat')} "
            f"and {len(self.holders)} holders."
        )


def spheres(book: Rulebook) -> tuple[str, ...]:
    return book.group[GROUP].names


def spelt(book: Rulebook, sphere: str) -> str:
    return next((each for each in spheres(book) if each.casefold() == sphere.casefold()), sphere)


def top_level(book: Rulebook) -> int:
    cap = book.group[GROUP].cap
    if isinstance(cap, str):
        return max(int(getattr(row, cap)) for row in book.generations.values())
    return cap or HIGHEST_RATING


def favours(book: Rulebook, sphere: str) -> tuple[str, ...]:
    """A sample for each level, from 1 up. A sphere that the house added may have none."""
    samples = book.seats.favours.items()
    return next((each for name, each in samples if name.casefold() == sphere.casefold()), ())


def seats_at(book: Rulebook, level: int) -> int | None:
    """None is no limit."""
    limits = book.seats.limits if book.seats.limited else {}
    return limits.get(min(level, max(limits, default=0)))


def taken(holdings: Iterable[Holding]) -> Counter[Seat]:
    return Counter(seat for each in holdings for seat in each.seats)


def full(book: Rulebook, holdings: Iterable[Holding]) -> frozenset[Seat]:
    return filled(book, taken(holdings))


def filled(book: Rulebook, sitting: Mapping[Seat, int]) -> frozenset[Seat]:
    return frozenset(
        seat
        for seat, count in sitting.items()
        if (limit := seats_at(book, seat[1])) is not None and count >= limit
    )


def free_seats(book: Rulebook, holdings: Iterable[Holding], sphere: str, level: int) -> int | None:
    """None is no limit. There is no seat above the top level."""
    if level > top_level(book):
        return 0
    limit = seats_at(book, level)
    return None if limit is None else max(limit - taken(holdings)[sphere, level], 0)


def highest_open(closed: frozenset[Seat], sphere: str, level: int) -> int:
    """This level, or the first below it that is not full."""
    return next((each for each in range(level, 0, -1) if (sphere, each) not in closed), 0)


def landing(book: Rulebook, holdings: Iterable[Holding], faller: Holding) -> int:
    """The highest level below her paid one with a free seat. What she had earned is lost."""
    others = (each for each in holdings if each.character_id != faller.character_id)
    return highest_open(full(book, others), faller.sphere, faller.paid - 1)


def overfills(book: Rulebook, holdings: Iterable[Holding]) -> list[Overfill]:
    sitting: dict[Seat, list[Holding]] = {}
    for each in holdings:
        for seat in each.seats:
            sitting.setdefault(seat, []).append(each)
    return [
        Overfill(sphere, level, limit, tuple(holders))
        for (sphere, level), holders in sorted(sitting.items())
        if (limit := seats_at(book, level)) is not None and len(holders) > limit
    ]


def no_seat(book: Rulebook, seat: Seat) -> str:
    """Players read this, so it names no holder."""
    limit = seats_at(book, seat[1]) or 0
    which = "its one seat is" if limit == 1 else f"all {limit} of its seats are"
    return f"{seat[0]} {seat[1]} is full: {which} held or reserved."


def crowding(book: Rulebook, closed: frozenset[Seat], was: Holding, now: Holding) -> list[str]:
    """The full levels that a change would put her in. A seat that she had is still hers."""
    return [no_seat(book, seat) for seat in sorted((now.seats - was.seats) & closed)]


def allowance(book: Rulebook, traits: Traits) -> tuple[Part, ...]:
    """The most levels that she may hold in all, where the rulebook has such a limit."""
    if not book.seats.within_attributes:
        return ()
    return tuple(
        Part(book.group[key].title, sum(dots for each, dots in traits.items() if each[0] == key))
        for key in ATTRIBUTES
    )


def over_allowance(book: Rulebook, traits: Traits, levels: int) -> str:
    parts = allowance(book, traits)
    if not parts or levels <= total(parts):
        return ""
    working = " + ".join(f"{part.amount} {part.label}" for part in parts)
    return (
        f"That makes {counted(levels, 'level')} of Influence in all, and her Traits allow "
        f"{total(parts)} ({working})."
    )


def edited(was: Holding, paid: int) -> Holding:
    """Staff set her paid level. A level that they give outright is no longer waiting for XP."""
    return replace(was, paid=paid, earned=max(was.earned - max(paid - was.paid, 0), 0))


def returning(closed: frozenset[Seat], was: Holding) -> Holding:
    """What is left to a holder who comes back into play, now that others may have her seats."""
    if (paid := highest_open(closed, was.sphere, was.paid)) < was.paid:
        return replace(was, paid=paid, earned=0)
    barred = (level for level in range(paid + 1, was.reach + 1) if (was.sphere, level) in closed)
    return replace(was, earned=next(barred, was.reach + 1) - paid - 1)
