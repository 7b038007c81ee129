"""What one player, or an onlooker, may know. A page is drawn from this and nothing else."""

from collections.abc import Iterable
from dataclasses import replace

from heritage.engine.rules.state import Event, State

FACE_DOWN = ""


def seen_by(state: State, place: int | None) -> State:
    """Every deck, and every other hand, keeps only its size."""
    state = state.copy()
    state.deck = [FACE_DOWN] * len(state.deck)
    for other, seat in enumerate(state.seats):
        seat.deck = [FACE_DOWN] * len(seat.deck)
        if other != place:
            seat.hand, seat.armed = [FACE_DOWN] * len(seat.hand), {}
    # A reaction that is waiting its turn would show that its holder has armed one.
    waiting = [task for task in state.pending[:-1] if task.effect.do != "react"]
    state.pending = waiting + state.pending[-1:]
    return state


def events_for(events: Iterable[Event], place: int | None) -> list[Event]:
    return [
        event if place is not None and event.seat == place else replace(event, seen=())
        for event in events
        if not event.private or event.seat == place
    ]
