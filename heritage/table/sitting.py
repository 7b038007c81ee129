"""What one reader knows of a game, and the moves that she is offered."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, get_args, get_type_hints

from chronicle.figures import plain, total
from chronicle.refusal import Refusal
from heritage.cards.rules.kinds import Box
from heritage.engine.rules.legality import legal_moves
from heritage.engine.rules.naming import title_of
from heritage.engine.rules.scoring import score
from heritage.engine.rules.sight import seen_by
from heritage.engine.rules.state import Ancilla, Move, Seat, State

KINDS = get_args(get_type_hints(Move)["do"])


@dataclass(frozen=True)
class Offer:
    """A button that makes a move."""

    move: Move
    label: str
    notes: Sequence[str] = ()
    gems: Sequence[str] = ()
    # A character to picture beside it.
    card: str = ""
    ancilla: Ancilla | None = None
    # What it would do to her score, where that is known.
    gain: int = 0

    @property
    def points(self) -> str:
        return points(self.gain)

    @property
    def value(self) -> str:
        return written(self.move)


@dataclass(frozen=True)
class Sitting:
    """The rest of the table is drawn from this, and never meets the true state."""

    box: Box
    state: State
    place: int | None
    names: Sequence[str]
    moves: Sequence[Move]
    # False for an onlooker, and once a game has ended or been abandoned.
    plays: bool

    @property
    def me(self) -> int:
        assert self.place is not None
        return self.place

    @property
    def seat(self) -> Seat:
        return self.state.seats[self.me]

    @property
    def addressed(self) -> list[str]:
        return ["you" if place == self.place else name for place, name in enumerate(self.names)]

    def title(self, key: str) -> str:
        return title_of(self.box, self.state, key)

    def gems(self, card: str) -> tuple[str, ...]:
        return self.box.people[card].gems

    def moves_to(self, do: str, what: str) -> list[Move]:
        return [move for move in self.moves if (move.do, move.what) == (do, what)]

    def picturing(self, card: str, move: Move, label: str, **more: Any) -> Offer:
        return Offer(move, label, card=card, ancilla=self.state.ancillae.get(card), **more)

    def gain(self, after: State) -> int:
        return total(score(self.box, after, self.me)) - total(score(self.box, self.state, self.me))


def sit(
    box: Box, state: State, place: int | None, names: Sequence[str], *, running: bool = True
) -> Sitting:
    # From the true state, since a choice may be among hidden cards that its effect shows her.
    moves = legal_moves(box, state, place) if running and place is not None else []
    plays = running and place is not None and state.phase != "over"
    return Sitting(box, seen_by(state, place), place, names, moves, plays)


def points(gain: int) -> str:
    return f"{plain(gain, signed=True)} point{'' if abs(gain) == 1 else 's'}" if gain else ""


def written(move: Move) -> str:
    return f"{move.do} {move.what} {move.by}".strip()


def read(value: str, name: str = "") -> Move:
    words: list[Any] = value.split(" ")
    if words[0] not in KINDS or len(words) > 3:
        raise Refusal("That is not a move. Choose one that the table offers.")
    do, what, by = [*words, "", ""][:3]
    return Move(do, what, by, name)
