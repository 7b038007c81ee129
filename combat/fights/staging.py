"""What an engine hands the page. It holds nothing that the viewer may not know."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import urlencode

from chronicle.rulebooks.schema import Rulebook
from combat.tracker.rules.log import Viewer
from combat.tracker.rules.state import Fighter, Scene

S = TypeVar("S", bound=Scene)
OUT_OF_TURN = "The narrator let her act"


@dataclass(frozen=True)
class Sight(Generic[S]):
    book: Rulebook
    scene: S
    viewer: Viewer

    @property
    def seen(self) -> list[Fighter]:
        return [each for each in self.scene.present if self.viewer.sees(each)]

    @property
    def hers(self) -> list[Fighter]:
        return [each for each in self.scene.present if self.viewer.knows(each)]

    def name(self, id: str) -> str:
        return self.viewer.calls(self.scene.fighter(id))

    def knows(self, id: str) -> bool:
        return self.viewer.knows(self.scene.fighter(id))

    def sees(self, id: str) -> bool:
        return self.viewer.sees(self.scene.fighter(id))


class Button(NamedTuple):
    label: str
    # The command's fields, which the page sends as `with`.
    fields: str
    style: str = ""
    note: str = ""


def button(label: str, do: str, style: str = "", note: str = "", /, **fields: object) -> Button:
    pairs = [_pair(name, str(value)) for name, value in {"do": do, **fields}.items()]
    return Button(label, "&".join(pairs), style, note)


@lru_cache(maxsize=1024)
def _pair(name: str, value: str) -> str:
    """A board has thousands of buttons, and they say the same few things."""
    return urlencode({name: value})


@dataclass
class Place:
    """A row of the order."""

    name: str
    now: bool
    done: bool
    down: bool
    hers: bool
    # Her count or initiative, for the narrator.
    count: int | None
    doing: str
    pre_empts: bool = False


@dataclass
class Extras:
    """What an engine adds to a combatant's card."""

    tags: list[str] = field(default_factory=list)
    figures: list[tuple[str, str]] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    note: str = ""
    # In place of the plain buttons, where healing has rules of its own.
    healing: list[Button] | None = None


@dataclass
class Stage:
    # The folder of templates that holds its stage.html and screen.html.
    folder: str
    when: str
    call: str
    # Whether it waits on this viewer, whose phone then buzzes.
    hers: bool = False
    cards: dict[str, Extras] = field(default_factory=dict)
    parts: dict[str, Any] = field(default_factory=dict)
    ending: str = "What blood has raised wears off. Wounds and lost Traits stay on the sheets."
