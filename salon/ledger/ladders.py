"""The ledger as one reader may see it. A holder who is not named leaves only her seat here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from chronicle.models import Member
from chronicle.rulebooks.schema import Rulebook
from salon.ledger import reading
from salon.ledger.telling import sphere_query
from sheets.seats import rules
from sheets.seats.reading import Holder

# Without a top level, a ladder is drawn this high until someone climbs further.
USUAL_HEIGHT = 5


class Sitter(NamedTuple):
    reserved: bool
    name: str = ""
    character_id: int | None = None
    own: bool = False
    # Why other players are not told her name.
    veil: str = ""

    @property
    def order(self) -> tuple[bool, bool, bool, str]:
        return not self.own, not self.name, self.reserved, self.name.casefold()


@dataclass(frozen=True)
class Rung:
    level: int
    # None is no limit.
    seats: int | None
    sitters: tuple[Sitter, ...]

    @property
    def empty(self) -> int:
        return max((self.seats or 0) - len(self.sitters), 0)

    @property
    def overfilled(self) -> bool:
        return self.seats is not None and len(self.sitters) > self.seats


@dataclass(frozen=True)
class Ladder:
    sphere: str
    # From the top down.
    rungs: tuple[Rung, ...]

    @property
    def query(self) -> str:
        return sphere_query(self.sphere)

    @cached_property
    def held(self) -> int:
        return sum(not sitter.reserved for rung in self.rungs for sitter in rung.sitters)

    @property
    def reserved(self) -> int:
        return sum(len(rung.sitters) for rung in self.rungs) - self.held

    @property
    def holders(self) -> int:
        """Each once. Only she who has paid for nothing yet has the lowest seat reserved."""
        return self.held + sum(sitter.reserved for sitter in self.rungs[-1].sitters)

    @property
    def empty(self) -> int:
        return sum(rung.empty for rung in self.rungs)

    @property
    def overfilled(self) -> list[Rung]:
        return [rung for rung in self.rungs if rung.overfilled]


def spheres_in(book: Rulebook, holdings: Iterable[Holder]) -> list[str]:
    """The rulebook's, then any that is on a sheet and not in the book."""
    listed = rules.spheres(book)
    return [*listed, *sorted({each.sphere for each in holdings} - set(listed))]


def ladders(reader: Member, holdings: Sequence[Holder], spheres: Iterable[str]) -> list[Ladder]:
    book, concealed = reader.chronicle.book, reading.hidden(reader.chronicle)
    sitting: dict[rules.Seat, list[Sitter]] = defaultdict(list)
    me, oversees_all = reader.pk, reader.oversees(*(each.character_id for each in holdings))
    for holder in holdings:
        own = holder.player_id == me
        known = own or oversees_all or reader.oversees(holder.character_id)
        for level in holder.levels:
            sitter = _sitter(holder, level > holder.paid, concealed, own=own, known=known)
            sitting[holder.sphere, level].append(sitter)
    least = rules.top_level(book) if book.group[rules.GROUP].cap else USUAL_HEIGHT

    def ladder(sphere: str) -> Ladder:
        height = max([least, *(level for name, level in sitting if name == sphere)])
        rungs = (
            Rung(
                level,
                rules.seats_at(book, level),
                tuple(sorted(sitting.get((sphere, level), ()), key=attrgetter("order"))),
            )
            for level in range(height, 0, -1)
        )
        return Ladder(sphere, tuple(rungs))

    return [ladder(sphere) for sphere in spheres]


def _sitter(
    holder: Holder, reserved: bool, concealed: reading.Hidden, *, own: bool, known: bool
) -> Sitter:
    named = reading.is_named(holder, concealed)
    if known:
        veil = "" if named else "Concealed" if holder.revealed else "Unrevealed"
        return Sitter(reserved, holder.name, holder.character_id, own, veil)
    return Sitter(reserved, holder.public_name, holder.character_id) if named else Sitter(reserved)


class Row(NamedTuple):
    """One line of the table: a holder, or a level's empty seats."""

    ladder: Ladder
    rung: Rung
    sitter: Sitter | None


def rows(drawn: Iterable[Ladder], words: str = "") -> list[Row]:
    found = []
    for ladder in drawn:
        for rung in ladder.rungs:
            found += [Row(ladder, rung, sitter) for sitter in rung.sitters]
            found += [Row(ladder, rung, None)] if rung.empty else []

    if not words:
        return found

    def matches(row: Row) -> bool:
        text = f"{row.ladder.sphere} {row.sitter.name if row.sitter else 'empty'}".casefold()
        return all(word in text for word in words.casefold().split())

    return [row for row in found if matches(row)]
