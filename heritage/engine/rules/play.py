"""One move's working: the copy of the state that it changes, its dice and what it reports."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from heritage.cards.rules.kinds import Box
from heritage.cards.rules.vocabulary import Effect
from heritage.engine.rules.state import Event, State, Task

# Given n, a number from 0 to n − 1.
Dice = Callable[[int], int]


@dataclass
class Play:
    box: Box
    state: State
    dice: Dice
    events: list[Event] = field(default_factory=list)
    # The name that came with the move.
    name: str = ""

    def say(self, kind: str, seat: int | None = None, card: str = "", **more: Any) -> None:
        self.events.append(Event(kind, seat, card, **more))

    def shuffled(self, cards: Iterable[str]) -> list[str]:
        left = list(cards)
        return [left.pop(self.dice(len(left))) for _ in range(len(left))]

    def begin(self, seat: int, effects: Iterable[Effect], **context: Any) -> None:
        """These come next, in their order, ahead of whatever was waiting."""
        self.state.chains += 1
        tasks = [Task(seat, effect, self.state.chains, **context) for effect in effects]
        self.state.pending += reversed(tasks)

    def follow(self, task: Task, effects: Iterable[Effect], **context: Any) -> None:
        """Begin what a task has led to."""
        inherited = {"reacting": task.reacting, "automatic": task.automatic}
        self.begin(task.seat, effects, **inherited, **context)

    def again(self, task: Task, left: int) -> None:
        """For an effect that is done one at a time."""
        if left > 0:
            self.state.pending.append(replace(task, effect=replace(task.effect, n=left, per=None)))

    def bind(self, task: Task, **chosen: Any) -> None:
        self.state.pending = [
            replace(each, **chosen) if each.chain == task.chain else each
            for each in self.state.pending
        ]

    def offer_reaction(self, seat: int, trigger: str, *, rival: int, that: str = "") -> None:
        if self.state.seats[seat].armed:
            # In no chain: the count of chains would show who has armed something.
            offer = Task(seat, Effect("react", may=True), about=trigger, rival=rival, that=that)
            self.state.pending.append(offer)

    def invite_reactions(self, place: int, trigger: str, that: str = "") -> None:
        """They come once what she has done is worked out, clockwise from her left."""
        for rival in reversed(self.state.rivals_of(place)):
            self.offer_reaction(rival, trigger, rival=place, that=that)

    def abandon(self, task: Task) -> None:
        """A cost has not been met, so the rest of its card does not happen."""
        self.state.pending = [each for each in self.state.pending if each.chain != task.chain]


@dataclass(frozen=True)
class Verb:
    """An effect with no options does nothing, and one with a single option needs no choice."""

    options: Callable[[Box, State, Task], list[str]]
    apply: Callable[[Play, Task, str], None]
