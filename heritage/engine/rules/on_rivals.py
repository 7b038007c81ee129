"""Effects on players and their hands. A rival, as an option, is her seat's number."""

from dataclasses import replace

from heritage.cards.rules.kinds import Box
from heritage.engine.rules import hands, row
from heritage.engine.rules.counting import amount, found
from heritage.engine.rules.play import Play, Verb
from heritage.engine.rules.scoring import totals
from heritage.engine.rules.state import ONLY, Seat, State, Task


def _rivals(box: Box, state: State, task: Task) -> list[str]:
    return [str(place) for place in state.rivals_of(task.seat)]


def _strongest(box: Box, state: State, task: Task) -> list[str]:
    scores, rivals = totals(box, state), state.rivals_of(task.seat)
    best = max(scores[place] for place in rivals)
    return [str(place) for place in rivals if scores[place] == best]


def _name(play: Play, task: Task, place: str) -> None:
    play.bind(task, rival=int(place))
    play.say("name", task.seat, rival=int(place))


def _rival(state: State, task: Task) -> Seat:
    assert task.rival is not None
    return state.seats[task.rival]


def if_named(box: Box, state: State, task: Task) -> list[str]:
    return [] if task.rival is None else [ONLY]


def _their_hand(box: Box, state: State, task: Task) -> list[str]:
    return [] if task.rival is None else sorted(_rival(state, task).hand)


def _draw(play: Play, task: Task, option: str) -> None:
    hands.draw(play, task.seat, amount(play.box, play.state, task))


def _look(play: Play, task: Task, option: str) -> None:
    seen = tuple(_their_hand(play.box, play.state, task))
    play.say("look", task.seat, n=len(seen), rival=task.rival, seen=seen)


def _discard(play: Play, task: Task, scheme: str) -> None:
    hands.discard(_rival(play.state, task), scheme)
    play.say("discard", task.seat, scheme, rival=task.rival)
    play.again(task, amount(play.box, play.state, task) - 1)


def _forget(play: Play, task: Task, option: str) -> None:
    """A discard at random."""
    hand = _rival(play.state, task).hand
    _discard(play, task, hand[play.dice(len(hand))])


def _compellable(box: Box, state: State, task: Task) -> list[str]:
    return [] if task.rival is None else row.open_to(state, task.rival)[::-1]


def _compel(play: Play, task: Task, card: str) -> None:
    _rival(play.state, task).compelled = card
    play.say("compel", task.seat, card, rival=task.rival)


def _forbid(play: Play, task: Task, option: str) -> None:
    if play.state.turn == task.rival:
        _rival(play.state, task).forbidden_next = True
    else:
        _rival(play.state, task).forbidden = True
    play.say("forbid", task.seat, rival=task.rival)


def harm_aimed_at(state: State, card: str) -> Task | None:
    waiting = (each for each in reversed(state.pending) if not each.reacting)
    return next((each for each in waiting if card and each.target == card), None)


def can_cancel(box: Box, state: State, task: Task) -> bool:
    """A `cancel` shields only a character whom its `who` finds."""
    covered = found(box, state, replace(task, that=task.shields), task.effect.who)
    aimed = harm_aimed_at(state, task.shields)
    return aimed is not None and any(kin.card == task.shields for _, kin in covered)


def _cancel(play: Play, task: Task, option: str) -> None:
    harm = harm_aimed_at(play.state, task.shields)
    assert harm is not None
    play.state.pending = [each for each in play.state.pending if each is not harm]
    play.say("cancel", task.seat, harm.target, other=harm.effect.do, rival=harm.seat)
    if harm.effect.cost:
        play.abandon(harm)


VERBS = {
    "name": Verb(_rivals, _name),
    "spot": Verb(_strongest, _name),
    "draw": Verb(lambda box, state, task: [ONLY], _draw),
    "look": Verb(if_named, _look),
    "discard": Verb(lambda *asked: list(dict.fromkeys(_their_hand(*asked))), _discard),
    "forget": Verb(lambda *asked: [ONLY] if _their_hand(*asked) else [], _forget),
    "compel": Verb(_compellable, _compel),
    "forbid": Verb(if_named, _forbid),
    "cancel": Verb(lambda *asked: [ONLY] if can_cancel(*asked) else [], _cancel),
}
