"""Effects on the row and the deck. An option is a card's key, or for a recruit "card:sire"."""

from heritage.cards.rules.kinds import Box
from heritage.engine.rules import row
from heritage.engine.rules.bloodline import sires_for
from heritage.engine.rules.counting import amount
from heritage.engine.rules.play import Play, Verb
from heritage.engine.rules.state import DECISIVE, ONLY, State, Task


def unreserved(box: Box, state: State, task: Task) -> list[str]:
    return [card for card in state.row if card not in state.reserved]


def _reserve(play: Play, task: Task, card: str) -> None:
    play.state.reserved[card] = task.seat
    play.say("reserve", task.seat, card)
    play.again(task, amount(play.box, play.state, task) - 1)


def _bury(play: Play, task: Task, card: str) -> None:
    row.take(play.state, card)
    play.state.deck.append(card)
    play.say("bury", task.seat, card)
    row.refill(play)
    play.again(task, amount(play.box, play.state, task) - 1)


def _hasten(play: Play, task: Task, card: str) -> None:
    """To the right-hand end, where she costs nothing."""
    play.state.row.remove(card)
    play.state.row.append(card)
    play.say("hasten", task.seat, card)


def _on_top(box: Box, state: State, task: Task) -> list[str]:
    characters = [card for card in state.deck if card != DECISIVE]
    return characters[: amount(box, state, task)] if unreserved(box, state, task) else []


def _summon(play: Play, task: Task, card: str) -> None:
    """She joins the right-hand end, and the leftmost unreserved card goes under the deck."""
    state = play.state
    displaced = unreserved(play.box, state, task)[0]
    row.take(state, displaced)
    state.deck.remove(card)
    state.deck.append(displaced)
    state.row.append(card)
    play.say("summon", task.seat, card, other=displaced)


def _foresee(play: Play, task: Task, option: str) -> None:
    seen = tuple(play.state.deck[: amount(play.box, play.state, task)])
    play.say("foresee", task.seat, n=len(seen), seen=seen)


def _shuffle(play: Play, task: Task, option: str) -> None:
    """The unreserved cards go under the deck in any order, and the row is dealt again."""
    for card in play.shuffled(unreserved(play.box, play.state, task)):
        row.take(play.state, card)
        play.state.deck.append(card)
    play.say("shuffle", task.seat)
    row.refill(play)


def _placings(box: Box, state: State, task: Task) -> list[str]:
    seat, cards = state.seats[task.seat], row.open_to(state, task.seat)
    # The turn's own recruit comes here once it is paid for, with its choice made.
    if task.about:
        return [task.about]
    return [f"{card}:{sire.card}" for card in cards for sire in sires_for(state, seat, card)]


def _recruit(play: Play, task: Task, placing: str) -> None:
    card, under = placing.split(":")
    play.again(task, task.effect.n - 1)
    row.recruit(play, task, card, under)


VERBS = {
    "reserve": Verb(unreserved, _reserve),
    "bury": Verb(unreserved, _bury),
    "hasten": Verb(lambda box, state, task: state.row[:-1], _hasten),
    "summon": Verb(_on_top, _summon),
    "foresee": Verb(lambda box, state, task: [ONLY] if state.deck else [], _foresee),
    "shuffle": Verb(lambda *asked: [ONLY] if unreserved(*asked) else [], _shuffle),
    "recruit": Verb(_placings, _recruit),
}
