"""A way of fighting: the scene that it keeps, and the commands that a form may send it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from chronicle.refusal import Refusal
from combat.tracker.rules import blood, health, roster
from combat.tracker.rules.play import Command, Play
from combat.tracker.rules.state import Scene

SHARED: tuple[type[Command[Any]], ...] = (
    *(roster.AddExtras, roster.Rate, roster.Hide, roster.Alias, roster.Leave, roster.Mark),
    *(roster.Remark, roster.End, health.Wound, health.Clear),
    *(blood.Heal, blood.Raise, blood.Pool, blood.Drain),
)


@dataclass(frozen=True)
class Engine:
    scene: type[Scene]
    commands: tuple[type[Command[Any]], ...]
    # What follows from any command, such as the next phase.
    after: Callable[[Play[Any]], None]
    # The shared commands that it has no rules for.
    without: tuple[type[Command[Any]], ...] = ()

    def read(self, fields: Mapping[str, Any]) -> Command[Any]:
        """The command that a form sent. A field left empty takes its default."""
        shared = (kind for kind in SHARED if kind not in self.without)
        kinds = {kind.__name__: kind for kind in (*shared, *self.commands)}
        if (kind := kinds.get(fields.get("do", ""))) is None:
            raise Refusal("The tracker does not know that command. Reload the page.")
        try:
            return kind.model_validate({k: v for k, v in fields.items() if v != ""})
        except ValidationError as error:
            first = error.errors()[0]
            name = str(first["loc"][0]).replace("_", " ")
            if first["type"] == "missing":
                raise Refusal(f"Nothing was given for “{name}”. Fill that in first.") from None
            raise Refusal(f"Check “{name}”. {first['msg']}.") from None
