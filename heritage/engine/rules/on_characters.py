"""Effects on characters. An option is a character's key."""

from collections.abc import Callable
from dataclasses import replace

from heritage.cards.rules.checking import ON_A_CHARACTER, chooses_a_character
from heritage.cards.rules.kinds import Box
from heritage.cards.rules.vocabulary import HARMS
from heritage.engine.rules import battlegrounds
from heritage.engine.rules.counting import CONDITIONS, amount, found
from heritage.engine.rules.play import Play, Verb
from heritage.engine.rules.state import ONLY, Kin, State, Task

# What a character must be for the effect to mean anything. A leader never falls into torpor.
FIT = {
    "steal": ("powerful",),
    "drain": ("powerful",),
    "absolve": ("infamous",),
    "torpor": ("awake", "follower"),
    "wake": ("torpid",),
    "exhaust": ("ready",),
    "ready": ("exhausted",),
    "activate": ("awake", "follower"),
}


def singles_out(task: Task) -> bool:
    """Whether the effect chooses the character whom later ones mean by `that`."""
    return not task.target and chooses_a_character(task.effect)


def _taker(state: State, task: Task) -> str:
    return task.source or state.seats[task.seat].clan


def _stock(verb: str, kin: Kin) -> int | None:
    """How much she has of what the effect takes away."""
    return kin.power if verb in ("steal", "drain") else kin.infamy if verb == "absolve" else None


def _targets(box: Box, state: State, task: Task) -> list[str]:
    """An armed reaction takes the first: for harm a rival's, and then the most powerful."""
    effect, hers = task.effect, state.seats[task.seat]
    pairs = found(box, state, task, effect.who, FIT.get(effect.do, ()))
    if effect.do == "steal":
        pairs = [(seat, kin) for seat, kin in pairs if kin.card != _taker(state, task)]
    if effect.cost and not effect.each:
        n = amount(box, state, task)
        pairs = [(seat, kin) for seat, kin in pairs if (_stock(effect.do, kin) or n) >= n]
    harms = effect.do in HARMS
    pairs.sort(key=lambda pair: ((pair[0] is hers) == harms, -pair[1].power))
    return [kin.card for _, kin in pairs]


def _options(box: Box, state: State, task: Task) -> list[str]:
    if task.target:
        # A reaction may have changed her since the harm was aimed.
        owner, kin = state.find(task.target)
        fit = (CONDITIONS[each] for each in FIT.get(task.effect.do, ()))
        return [ONLY] if all(holds(state, state.seats[owner], kin) for holds in fit) else []
    cards = _targets(box, state, task)
    return [ONLY] if cards and task.effect.each else cards


def _apply(play: Play, task: Task, option: str) -> None:
    state, effect = play.state, task.effect
    if task.target:
        return _land(play, task, task.target)
    if singles_out(task):
        owner = state.find(option)[0]
        play.bind(task, that=option, rival=task.rival if owner == task.seat else owner)
    certain = replace(effect, may=False, cost=effect.cost and not effect.each)
    # All wait their turn alike, so that their order does not show who has armed a reaction.
    for card in reversed(_targets(play.box, state, task) if effect.each else [option]):
        state.pending.append(replace(task, effect=certain, target=card))
        owner = state.find(card)[0]
        if effect.do in HARMS and owner != task.seat and not task.reacting:
            play.offer_reaction(owner, effect.do, rival=task.seat, that=card)
    return None


def _land(play: Play, task: Task, card: str) -> None:
    owner, kin = play.state.find(card)
    verb, taker = task.effect.do, _taker(play.state, task)
    n = min(task.effect.n, _stock(verb, kin) or task.effect.n)
    play.say(verb, task.seat, card, other=taker if verb == "steal" else "", n=n, rival=owner)
    if verb == "activate":
        battlegrounds.activate(play, task, card)
    elif verb != "pick":
        CHANGES[verb](kin, n)
    if verb == "steal":
        play.state.find(taker)[1].power += n


def _add(counter: str, sign: int) -> Callable[[Kin, int], None]:
    return lambda kin, n: setattr(kin, counter, getattr(kin, counter) + sign * n)


def _turn(mark: str, *, on: bool) -> Callable[[Kin, int], None]:
    return lambda kin, n: setattr(kin, mark, on)


CHANGES = {
    "distribute": _add("power", 1),
    "steal": _add("power", -1),
    "drain": _add("power", -1),
    "infamy": _add("infamy", 1),
    "absolve": _add("infamy", -1),
    "torpor": _turn("torpid", on=True),
    "wake": _turn("torpid", on=False),
    "exhaust": _turn("exhausted", on=True),
    "ready": _turn("exhausted", on=False),
}


def _payers(box: Box, state: State, task: Task) -> list[str]:
    """Power is paid one at a time, from any of her characters."""
    seat, owed = state.seats[task.seat], amount(box, state, task)
    if not owed:
        return [ONLY]
    if seat.power < owed:
        return []
    cards = [kin.card for kin in sorted(seat.line, key=lambda kin: -kin.power) if kin.power]
    return cards[:1] if seat.power == owed else cards


def _pay(play: Play, task: Task, card: str) -> None:
    if owed := amount(play.box, play.state, task):
        play.state.find(card)[1].power -= 1
        play.say("pay", task.seat, card, n=1)
        play.again(replace(task, effect=replace(task.effect, may=False)), owed - 1)


VERBS = {
    **dict.fromkeys(ON_A_CHARACTER, Verb(_options, _apply)),
    "pay": Verb(_payers, _pay),
}
