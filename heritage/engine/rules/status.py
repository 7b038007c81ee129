"""Gaining status: a character is elevated and named, or an ancilla gains a boon."""

from dataclasses import replace

from heritage.cards.rules.kinds import Box
from heritage.cards.rules.vocabulary import Effect
from heritage.engine.rules.counting import found
from heritage.engine.rules.play import Play, Verb
from heritage.engine.rules.state import Ancilla, State, Task


def boons_for(box: Box, state: State, card: str) -> list[str]:
    has, traits = state.ancillae[card].boons, box.people[card].traits
    if len(has) >= state.rules.most_boons:
        return []
    return [key for key in state.boons if key not in has and traits >= set(box.boons[key].needs)]


def _candidates(box: Box, state: State, task: Task) -> list[str]:
    pairs = found(box, state, task, task.effect.who, ["follower"])
    cards = [kin.card for seat, kin in pairs if seat is state.seats[task.seat]]
    return [card for card in cards if card not in state.ancillae or boons_for(box, state, card)]


def _gain(play: Play, task: Task, card: str) -> None:
    state, person = play.state, play.box.people[card]
    play.again(task, task.effect.n - 1)
    if card in state.ancillae:
        play.follow(task, [Effect("boon")], that=card, cause=task.cause)
        return
    name = play.name or person.given_name or person.name
    state.ancillae[card] = Ancilla(name, state.seats[task.seat].clan)
    play.say("elevate", task.seat, card)
    _use(play, task, card, person.effects)


def _bestow(play: Play, task: Task, boon: str) -> None:
    was = play.state.ancillae[task.that]
    play.state.ancillae[task.that] = replace(was, boons=(*was.boons, boon))
    play.say("boon", task.seat, task.that, other=boon)
    _use(play, task, task.that, play.box.boons[boon].effects)


def _use(play: Play, task: Task, card: str, effects: tuple[Effect, ...]) -> None:
    # After the last round, nothing is left for an ability to change.
    if play.state.phase == "play":
        play.follow(task, effects, source=card, cause=card)


VERBS = {
    "status": Verb(_candidates, _gain),
    "boon": Verb(lambda box, state, task: boons_for(box, state, task.that), _bestow),
}
