from typing import Any

from chronicle.refusal import Refusal
from combat.initiative.rules import turns
from combat.initiative.rules.state import ListScene
from combat.tracker.rules import blood, roster
from combat.tracker.rules.engine import Engine
from combat.tracker.rules.play import Play


class Mark(roster.Mark):
    """Kept on her sheet until the scene ends."""

    title = "A condition in a fight"

    def apply(self, play: Play[Any]) -> None:
        if not self.condition:
            raise Refusal("Name the condition.")
        her = play.own(self.fighter)
        her.conditions = her.body.marks
        roster.mark(play, her, self.condition, on=self.on)
        her.body.marks, her.conditions = her.conditions, []


class Pool(blood.Pool):
    title = "Spent or regained in a fight"


INITIATIVE = Engine(
    ListScene,
    (turns.Begin, turns.Roll, turns.SetInitiative, turns.EndTurn, turns.GiveTurn, Mark, Pool),
    turns.move_on,
    without=(blood.Heal, blood.Raise, blood.Drain),
)
