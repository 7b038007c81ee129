"""A player's schemes: her deck, her hand and her discards."""

from heritage.engine.rules.play import Play
from heritage.engine.rules.state import Seat


def draw(play: Play, place: int, count: int) -> None:
    """When her deck runs out, her discards are shuffled into a new one."""
    seat, drawn = play.state.seats[place], []
    for _ in range(count):
        if not seat.deck:
            seat.deck, seat.discards = play.shuffled(seat.discards), []
        if seat.deck:
            drawn.append(seat.deck.pop(0))
    if drawn:
        seat.hand += drawn
        play.say("draw", place, n=len(drawn), seen=tuple(drawn))


def discard(seat: Seat, scheme: str) -> None:
    seat.hand.remove(scheme)
    seat.armed.pop(scheme, None)
    seat.discards.append(scheme)
