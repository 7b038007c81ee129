"""A game at one moment. It is stored as JSON: no field is renamed, and a new one has a default."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import TypeAdapter

from chronicle.figures import Part
from chronicle.rulebooks.chapters.heritage import Heritage
from heritage.cards.rules.vocabulary import Effect

# In the deck, among the characters.
DECISIVE = "decisive-moment"
# Options that any decision may have.
SKIP, ONLY = "skip", "only"


@dataclass(frozen=True, slots=True)
class Ancilla:
    """What a card keeps, for good, once it has been elevated."""

    name: str
    clan: str
    boons: tuple[str, ...] = ()


@dataclass(slots=True)
class Kin:
    """A character in a bloodline. Only the leader is under nobody."""

    card: str
    under: str = ""
    ally: bool = False
    power: int = 0
    infamy: int = 0
    torpid: bool = False
    exhausted: bool = False

    def copy(self) -> "Kin":
        return Kin(
            self.card, self.under, self.ally, self.power, self.infamy, self.torpid, self.exhausted
        )


@dataclass(frozen=True, slots=True)
class Arming:
    # Who is to lead the coterie. Left empty, the smallest coterie that will serve.
    leader: str = ""
    # In a live game: stop and ask her.
    ask: bool = False


@dataclass
class Seat:
    # Her campaign total, which settles who chooses a clan first.
    standing: int = 0
    bid: int | None = None
    clan: str = ""
    # What her own envelope adds to her leader.
    extra_power: int = 0
    line: list[Kin] = field(default_factory=list)
    hand: list[str] = field(default_factory=list)
    deck: list[str] = field(default_factory=list)
    discards: list[str] = field(default_factory=list)
    # How many schemes she began with.
    dealt: int = 0
    armed: dict[str, Arming] = field(default_factory=dict)
    # Her token on The Beast Within.
    step: int = 0
    light: bool = True
    temper: str = ""
    claimed: str = ""
    fulfilled: tuple[str, ...] = ()
    # What rivals have laid on her next turn: a card to recruit, and no scheme.
    compelled: str = ""
    forbidden: bool = False
    # A ban laid during her own turn waits until that turn has ended.
    forbidden_next: bool = False

    @property
    def power(self) -> int:
        return sum(kin.power for kin in self.line)

    @property
    def infamy(self) -> int:
        return sum(kin.infamy for kin in self.line)

    def copy(self) -> "Seat":
        seat = Seat(**vars(self))
        seat.line = [kin.copy() for kin in self.line]
        seat.hand, seat.deck, seat.discards = self.hand[:], self.deck[:], self.discards[:]
        seat.armed = dict(self.armed)
        return seat


@dataclass(frozen=True, slots=True)
class Task:
    """An effect that has yet to happen. The last in `State.pending` is next."""

    seat: int
    effect: Effect
    # Shared by the effects of one card, which pass on `that` and `rival`.
    chain: int = 0
    # The key of the card that it comes from.
    cause: str = ""
    source: str = ""
    coterie: tuple[str, ...] = ()
    that: str = ""
    rival: int | None = None
    # A reaction sets off no other. An armed one takes the first option of each choice.
    reacting: bool = False
    automatic: bool = False
    # For harm that is aimed and has yet to land, so that its victim can react.
    target: str = ""
    # The faction of an envoy, the court of an ousting, or the trigger of a reaction.
    about: str = ""
    # Of a reaction's effects: the character at whom the harm is aimed.
    shields: str = ""
    # Of a chance to react: the schemes that have answered it already.
    answered: tuple[str, ...] = ()


@dataclass
class State:
    rules: Heritage
    seats: list[Seat]
    live: bool = False
    # In `legacy`, the score is final and each player may have a vampire gain status.
    phase: Literal["clans", "play", "legacy", "over"] = "clans"
    round: int = 1
    turn: int = 0
    recruited: bool = False
    schemed: bool = False
    took_mission: bool = False
    # From the left. The deck's first card is its top.
    row: list[str] = field(default_factory=list)
    reserved: dict[str, int] = field(default_factory=dict)
    deck: list[str] = field(default_factory=list)
    # How many characters the game began with.
    dealt: int = 0
    missions: list[str] = field(default_factory=list)
    # Above 0 it leans high, which is red; below, low, which is green.
    marker: int = 0
    # Envoys in each court, in the order of `FACTIONS`.
    courts: dict[str, tuple[int, ...]] = field(default_factory=dict)
    ancillae: dict[str, Ancilla] = field(default_factory=dict)
    boons: tuple[str, ...] = ()
    # Each clan's schemes, until someone takes them up.
    envelopes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    pending: list[Task] = field(default_factory=list)
    chains: int = 0
    final: tuple[tuple[Part, ...], ...] = ()

    @property
    def to_act(self) -> int | None:
        if self.pending:
            return self.pending[-1].seat
        return self.turn if self.phase == "play" else None

    def everyone(self) -> Iterator[Kin]:
        return (kin for seat in self.seats for kin in seat.line)

    def find(self, card: str) -> tuple[int, Kin]:
        for place, seat in enumerate(self.seats):
            for kin in seat.line:
                if kin.card == card:
                    return place, kin
        raise KeyError(card)

    def rivals_of(self, place: int) -> list[int]:
        """Clockwise from her left."""
        return [(place + n) % len(self.seats) for n in range(1, len(self.seats))]

    def copy(self) -> "State":
        state = State(**vars(self))
        state.seats = [seat.copy() for seat in self.seats]
        state.row, state.deck, state.missions = self.row[:], self.deck[:], self.missions[:]
        state.reserved, state.courts = dict(self.reserved), dict(self.courts)
        state.ancillae, state.pending = dict(self.ancillae), self.pending[:]
        return state


@dataclass(frozen=True, slots=True)
class Move:
    do: Literal["recruit", "scheme", "claim", "fulfil", "end", "choose", "arm", "ask", "disarm"]
    # A card's key, or for `choose` an option.
    what: str = ""
    # Whom a recruit goes under, or who leads a coterie.
    by: str = ""
    # For the vampire whom a choice elevates.
    name: str = ""


@dataclass(frozen=True, slots=True)
class Event:
    kind: str
    seat: int | None = None
    card: str = ""
    other: str = ""
    n: int = 0
    rival: int | None = None
    # Cards that only `seat` has seen.
    seen: tuple[str, ...] = ()
    # Only `seat` may know that it happened at all.
    private: bool = False


_STATE = TypeAdapter(State)


def store(state: State) -> dict[str, Any]:
    stored: dict[str, Any] = _STATE.dump_python(state, mode="json")
    return stored


def load(stored: dict[str, Any]) -> State:
    state = _STATE.validate_python(stored)
    # PostgreSQL hands back an object's keys in its own order, and options follow these.
    state.courts = dict(sorted(state.courts.items()))
    state.envelopes = dict(sorted(state.envelopes.items()))
    return state
