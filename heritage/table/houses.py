"""Each player's bloodline as a tree, and her score."""

from collections import Counter
from dataclasses import dataclass

from chronicle.figures import Part, plain, total
from heritage.art.marks import ATTRIBUTES
from heritage.cards.rules.vocabulary import TYPES
from heritage.engine.rules.scoring import score
from heritage.engine.rules.state import Ancilla, Kin, Seat
from heritage.table.sitting import Sitting

# From this many generations, a tree crops its pictures to save height.
DEEP = 5
# The style sheet has a class for each breadth up to this.
BROADEST = 12


@dataclass(frozen=True)
class Branch:
    kin: Kin
    ancilla: Ancilla | None
    below: list["Branch"]

    @property
    def breadth(self) -> int:
        return min(sum(each.breadth for each in self.below) or 1, BROADEST)

    @property
    def depth(self) -> int:
        return 1 + max((each.depth for each in self.below), default=0)


@dataclass(frozen=True)
class House:
    place: int
    name: str
    seat: Seat
    mine: bool
    to_act: bool
    parts: tuple[Part, ...]
    tree: Branch | None
    # How many of each type and attribute are awake.
    tally: list[tuple[str, int]]
    elevated: list[tuple[Kin, Ancilla]]
    discards: list[str]
    fulfilled: list[str]

    @property
    def total(self) -> int:
        return total(self.parts)

    @property
    def shown(self) -> str:
        return plain(self.total)

    @property
    def deep(self) -> bool:
        return bool(self.tree and self.tree.depth >= DEEP)


def houses(at: Sitting) -> list[House]:
    return [_house(at, place, seat) for place, seat in enumerate(at.state.seats)]


def _house(at: Sitting, place: int, seat: Seat) -> House:
    ancillae = at.state.ancillae

    def grow(kin: Kin) -> Branch:
        below = [grow(each) for each in seat.line if each.under == kin.card]
        return Branch(kin, ancillae.get(kin.card), below)

    awake = Counter(gem for kin in seat.line if not kin.torpid for gem in at.gems(kin.card))
    return House(
        place=place,
        name=at.names[place],
        seat=seat,
        mine=place == at.place,
        to_act=place == at.state.to_act,
        parts=score(at.box, at.state, place),
        tree=grow(seat.line[0]) if seat.line else None,
        tally=[(gem, awake[gem]) for gem in (*TYPES, *ATTRIBUTES) if awake[gem]],
        elevated=[(kin, ancillae[kin.card]) for kin in seat.line if kin.card in ancillae],
        discards=[at.title(key) for key in seat.discards],
        fulfilled=[at.title(key) for key in seat.fulfilled],
    )
