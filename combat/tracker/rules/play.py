"""One command, applied to a copy of the scene."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from string import Formatter
from typing import Annotated, ClassVar, Generic, TypeVar

from pydantic import AfterValidator, BaseModel, Field

from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from combat.tracker.rules.log import Event, Viewer
from combat.tracker.rules.state import GONE_FROM_THE_SCENE, Fighter, Scene

S = TypeVar("S", bound=Scene)
OVERRULED = "overruled"
STAFF_ALONE: Sequence[Fighter] = ()


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("The scene had moved on, so that did nothing. This is how it stands now.")


class Ruled(Refusal):
    """A rule of the game forbids it, so a narrator may overrule it."""


def _one_line(text: str) -> str:
    kept = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


Word = Annotated[str, Field(max_length=80), AfterValidator(_one_line)]
Sentence = Annotated[str, Field(max_length=300), AfterValidator(_one_line)]


class Chance(BaseModel):
    """All that a command takes from outside. It is stored, so a fight can be replayed."""

    # Ids and stamps are made from it, so they count nothing and never come back after an undo.
    token: str
    seconds: int = 0
    drawn: list[int] = []


@dataclass
class Play(Generic[S]):
    book: Rulebook
    scene: S
    by: Viewer
    chance: Chance
    # Gives a number from 0 up to, but not including, its argument.
    source: Callable[[int], int]
    overrule: str = ""
    events: list[Event] = field(default_factory=list)
    departures: list[str] = field(default_factory=list)
    # Who drank from whom, since a vampire's blood binds.
    drinks: list[tuple[Fighter, Fighter]] = field(default_factory=list)
    _made: int = 0

    def fresh(self) -> str:
        self._made += 1
        # Hashed, or the number would count those who are hidden.
        return sha256(f"{self.chance.token}/{self._made}".encode()).hexdigest()[:14]

    def draw(self, sides: int) -> int:
        self.chance.drawn.append(self.source(sides))
        return self.chance.drawn[-1]

    def say(
        self, text: str, *values: object, among: Sequence[Fighter] | None = None, kind: str = ""
    ) -> None:
        """`text` is ours. Whatever anyone typed goes in `values`, one for each {}."""
        parts, given = [""], iter(values)
        for literal, blank, _, _ in Formatter().parse(text):
            parts[-1] += literal
            if blank is not None:
                value = next(given)
                if isinstance(value, Fighter):
                    parts += [value.id, ""]
                else:
                    parts[-1] += str(value)
        veiled = [id for id in parts[1::2] if self.scene.fighter(id).hidden]
        readers = None if among is None else [each.id for each in among]
        self.events.append(Event(parts=parts, among=readers, veiled=veiled, kind=kind))

    def require(self, holds: object, rule: str) -> None:
        if holds or rule in self.departures:
            return
        if not (self.by.runs and self.overrule):
            raise Ruled(rule)
        self.departures.append(rule)
        self.say("Overruled ({}): {}", self.overrule, rule, among=STAFF_ALONE, kind=OVERRULED)

    def name(self, fighter: Fighter) -> str:
        """For a refusal, which only the sender reads."""
        return self.by.calls(fighter)

    def other(self, id: str) -> Fighter:
        """Someone whom the sender can point at."""
        fighter = self.scene.fighter(id)
        if fighter.left or not self.by.sees(fighter):
            raise Refusal(GONE_FROM_THE_SCENE)
        return fighter

    def own(self, id: str) -> Fighter:
        """Someone for whom the sender can act."""
        fighter = self.other(id)
        if not self.by.knows(fighter):
            raise Refusal(f"{self.name(fighter)} is not yours to play.")
        return fighter


class Command(BaseModel, Generic[S]):
    """A class's name is what a form sends as `do`, and is stored with the step."""

    staff_only: ClassVar[bool] = False
    # The title of the journal entry, if a sheet changes. It names nobody.
    title: ClassVar[str] = "In a fight"

    at: Word = ""
    overrule: Sentence = ""

    def stamp(self, play: Play[S]) -> str | None:
        """What `at` must be. None, for a command that means the same at any moment."""
        return None

    def apply(self, play: Play[S]) -> None:
        raise NotImplementedError


class InRound(Command[S], Generic[S]):
    def stamp(self, play: Play[S]) -> str | None:
        return play.scene.round_stamp


class InMoment(Command[S], Generic[S]):
    """Stale once anyone has acted, so that a second tap never lands on the next turn."""

    def stamp(self, play: Play[S]) -> str | None:
        return play.scene.moment_stamp


def carry_out(
    book: Rulebook,
    scene: S,
    command: Command[S],
    by: Viewer,
    chance: Chance,
    source: Callable[[int], int],
) -> Play[S]:
    """The scene that was passed in is left as it was."""
    play = Play(book, scene.model_copy(deep=True), by, chance, source, command.overrule)
    if scene.over:
        raise Refusal("This scene has ended.")
    if command.staff_only and not by.runs:
        raise Refusal("Only a narrator can do that.")
    if command.stamp(play) not in (None, command.at):
        raise Stale
    command.apply(play)
    return play
