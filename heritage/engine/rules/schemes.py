"""Forming a coterie to enact a scheme, on her turn or as a reaction."""

from dataclasses import replace
from typing import Any

from heritage.cards.rules.kinds import Box
from heritage.cards.rules.vocabulary import HARMS, Effect
from heritage.engine.rules import hands, on_characters
from heritage.engine.rules.bloodline import coterie, serves
from heritage.engine.rules.counting import amount
from heritage.engine.rules.on_rivals import can_cancel, harm_aimed_at
from heritage.engine.rules.play import Play, Verb
from heritage.engine.rules.state import Kin, State, Task


def is_cost(effect: Effect) -> bool:
    return effect.cost or effect.do == "pay"


def affordable(box: Box, state: State, place: int, scheme: str, members: list[Kin]) -> bool:
    """Each cost that she cannot decline is judged as things stand, and payments together."""
    cards, owed = tuple(kin.card for kin in members), 0
    for effect in box.schemes[scheme].effects:
        if is_cost(effect) and not effect.may and (verb := on_characters.VERBS.get(effect.do)):
            task = Task(place, effect, source=cards[0], coterie=cards)
            if effect.do == "pay":
                owed += amount(box, state, task)
            # Who `that` and the rival are is not known until the scheme is under way.
            elif effect.who.side not in ("that", "rival") and not verb.options(box, state, task):
                return False
    return not owed or owed <= state.seats[place].power


def leaders_for(box: Box, state: State, place: int, scheme: str) -> list[str]:
    """Smallest coterie first."""
    seat, needs = state.seats[place], box.schemes[scheme].needs
    return [
        members[0].card
        for members in sorted((coterie(seat, kin) for kin in seat.line), key=len)
        if serves(box, members, needs) and affordable(box, state, place, scheme, members)
    ]


def enact(play: Play, place: int, scheme: str, leader: str, **context: Any) -> None:
    seat, kin = play.state.seats[place], play.state.find(leader)[1]
    members = tuple(each.card for each in coterie(seat, kin))
    kin.exhausted = True
    if scheme in seat.hand:
        hands.discard(seat, scheme)
    play.say("react" if context.get("reacting") else "scheme", place, scheme, other=leader)
    effects = play.box.schemes[scheme].effects
    play.begin(place, effects, cause=scheme, source=leader, coterie=members, **context)


def _reactions(box: Box, state: State, task: Task) -> list[str]:
    """Each is "scheme:leader". One that is armed to fire by itself comes alone."""
    seat, asked = state.seats[task.seat], []
    if task.about in HARMS and not harm_aimed_at(state, task.that):
        return []
    for scheme in dict.fromkeys(seat.hand):
        arming = seat.armed.get(scheme)
        if arming and scheme not in task.answered and task.about in box.schemes[scheme].reacts_to:
            leaders = leaders_for(box, state, task.seat, scheme)
            leaders = [each for each in leaders if _shields(box, state, task, scheme, each)]
            # The leader whom she named, or the smallest coterie if that one no longer serves.
            leaders.sort(key=arming.leader.__ne__)
            fit = [f"{scheme}:{each}" for each in leaders]
            if fit and not (arming.ask and state.live):
                return fit[:1]
            asked += fit
    return asked


def _shields(box: Box, state: State, offer: Task, scheme: str, leader: str) -> bool:
    """A card that cancels harm is not spent on harm that it would not cancel."""
    cancels = [effect for effect in box.schemes[scheme].effects if effect.do == "cancel"]
    if not cancels or offer.about not in HARMS:
        return True
    members = tuple(kin.card for kin in coterie(state.seats[offer.seat], state.find(leader)[1]))
    task = Task(offer.seat, cancels[0], source=leader, coterie=members, shields=offer.that)
    return can_cancel(box, state, task)


def fires_itself(state: State, task: Task, option: str) -> bool:
    if task.effect.do != "react":
        return False
    return not (state.live and state.seats[task.seat].armed[option.partition(":")[0]].ask)


def _react(play: Play, task: Task, option: str) -> None:
    scheme, leader = option.split(":")
    automatic = fires_itself(play.state, task, option)
    # She may answer one thing with several cards, but with each only once.
    play.state.pending.append(replace(task, answered=(*task.answered, scheme)))
    shields = task.that if task.about in HARMS else ""
    context = {"that": task.that, "rival": task.rival, "shields": shields, "automatic": automatic}
    enact(play, task.seat, scheme, leader, reacting=True, **context)


VERBS = {"react": Verb(_reactions, _react)}
