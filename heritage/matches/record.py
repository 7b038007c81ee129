"""A game's steps as they are stored, and the way back from them to any of its states."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from chronicle import clock, deltas
from chronicle.models import Member
from heritage.cards.box import the_box
from heritage.engine.rules.legality import ARMING
from heritage.engine.rules.play import Dice
from heritage.engine.rules.setup import Setup
from heritage.engine.rules.state import Event, Move, State, load, store
from heritage.engine.rules.turns import start, step
from heritage.matches.models import Match, Step

_MOVE, _EVENTS = TypeAdapter(Move), TypeAdapter(list[Event])


def chance(sides: int) -> int:
    return secrets.randbelow(sides)


@dataclass(frozen=True)
class Played:
    """A step that has been worked out, and has yet to be kept."""

    place: int | None
    move: Move | None
    dice: list[int]
    state: State
    events: list[Event]

    @property
    def secret(self) -> bool:
        return self.move is not None and self.move.do in ARMING


def _noting(dice: Dice, rolled: list[int]) -> Dice:
    def roll(sides: int) -> int:
        rolled.append(dice(sides))
        return rolled[-1]

    return roll


def dealt(setup: Setup, dice: Dice) -> Played:
    rolled: list[int] = []
    return Played(None, None, rolled, *start(the_box(), setup, _noting(dice, rolled)))


def played(state: State, place: int, move: Move, dice: Dice) -> Played:
    rolled: list[int] = []
    return Played(place, move, rolled, *step(the_box(), state, place, move, _noting(dice, rolled)))


def write(match: Match, run: Sequence[Played], actor: Member | None) -> None:
    """Store the steps, and leave the match, unsaved, at the last of them."""
    steps, now = [], clock.now()
    # Stored afresh, so that a field which the state has gained since is there to be restored.
    was = _flat(store(load(match.state))) if match.state else {}
    for each in run:
        match.state = store(each.state)
        match.length += each.move is not None
        move = _MOVE.dump_python(each.move, exclude_defaults=True) if each.move else {}
        events = _EVENTS.dump_python(each.events, mode="json", exclude_defaults=True)
        row = Step(match=match, number=match.length, place=each.place, actor=actor, at=now)
        row.move, row.dice, row.events, row.secret = move, each.dice, events, each.secret
        after = _flat(match.state)
        row.before, was = deltas.replaced(was, after), after
        steps.append(row)
    Step.objects.bulk_create(steps)


def events_in(stored: list[dict[str, Any]]) -> list[Event]:
    return _EVENTS.validate_python(stored)


def state_after(match: Match, number: int) -> State:
    """As it stood after that step. It does not ask the engine, so new rules cannot change it."""
    flat = _flat(match.state or {})
    later = match.steps.filter(number__gt=number, number__lte=match.length).order_by("-number")
    for before in later.values_list("before", flat=True):
        flat = deltas.restored(flat, before)
    return load(_nested(flat))


def replayed(match: Match) -> State:
    """Play the stored moves again from the deal, with the dice that they had."""
    state = state_after(match, 0)
    for row in match.steps.filter(number__gt=0).order_by("number"):
        move = _MOVE.validate_python(row.move)
        state, _ = step(the_box(), state, row.place or 0, move, _scripted(row.dice))
    return state


def _scripted(faces: list[int]) -> Dice:
    left = iter(faces)
    return lambda sides: next(left)


def _flat(stored: deltas.State) -> deltas.State:
    """Each field of each seat stands alone, since a move changes few of them."""
    flat = stored | {"seats": len(stored["seats"])}
    for place, seat in enumerate(stored["seats"]):
        flat |= {f"{place}.{name}": value for name, value in seat.items()}
    return flat


def _nested(flat: deltas.State) -> deltas.State:
    seats: list[deltas.State] = [{} for _ in range(flat["seats"])]
    stored: deltas.State = {}
    for key, value in flat.items():
        place, _, name = key.rpartition(".")
        (seats[int(place)] if place else stored)[name] = value
    return stored | {"seats": seats}
