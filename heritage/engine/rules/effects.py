"""Working through what is pending, as far as the next choice."""

from dataclasses import replace

from heritage.cards.rules.kinds import Box
from heritage.engine.rules import (
    on_characters,
    on_rivals,
    on_the_boards,
    on_the_row,
    schemes,
    setup,
    status,
)
from heritage.engine.rules.counting import amount
from heritage.engine.rules.play import Play
from heritage.engine.rules.state import SKIP, State, Task

VERBS = {
    **on_characters.VERBS,
    **on_rivals.VERBS,
    **on_the_boards.VERBS,
    **on_the_row.VERBS,
    **schemes.VERBS,
    **setup.VERBS,
    **status.VERBS,
}


def options(box: Box, state: State) -> list[str]:
    """For the next pending task. They may show cards that only its player has seen."""
    task = state.pending[-1]
    if task.effect.do != "pay" and not amount(box, state, task):
        return []
    found = VERBS[task.effect.do].options(box, state, task)
    return [*found, SKIP] if found and task.effect.may else found


def choose(play: Play, option: str) -> None:
    task = play.state.pending.pop()
    effect = task.effect
    if option != SKIP:
        if effect.per or effect.most is not None:
            # Counted once, since doing it may change what is counted.
            n = amount(play.box, play.state, task)
            task = replace(task, effect=replace(effect, n=n, per=None, most=None))
        VERBS[effect.do].apply(play, task, option)
    elif schemes.is_cost(effect) and not task.target:
        play.abandon(task)
    elif on_characters.singles_out(task):
        # What was meant for the one chosen must not fall on whoever was chosen before.
        play.bind(task, that="")


def resolve(play: Play) -> None:
    while play.state.pending:
        task, found = play.state.pending[-1], options(play.box, play.state)
        if found and _is_hers_to_choose(play.state, task, found):
            return
        # With nobody to ask, an envoy that may stay where it is does.
        stays = task.automatic and task.effect.may and task.effect.do == "envoy"
        choose(play, found[0] if found and not stays else SKIP)


def _is_hers_to_choose(state: State, task: Task, found: list[str]) -> bool:
    if task.automatic or schemes.fires_itself(state, task, found[0]):
        return False
    # A lone candidate for status still needs her name.
    return len(found) > 1 or task.effect.do == "status"
