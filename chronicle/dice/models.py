from typing import Any

from chronicle.dice.rules import BOTCH
from chronicle.figures import Part, load_parts, total
from chronicle.journal.tracking import Journaled


class Rolled(Journaled):
    """A row that keeps a pool of dice as it fell: a roll from the sheet, a round or a hunt."""

    # Each table declares these columns. The first two are stored parts.
    dice: Any
    difficulty: Any
    faces: Any
    # In words. Empty once it has been reversed.
    outcome: Any

    lead, blank = "outcome", ""

    class Meta:
        abstract = True

    @property
    def dice_parts(self) -> tuple[Part, ...]:
        return load_parts(self.dice)

    @property
    def difficulty_parts(self) -> tuple[Part, ...]:
        return load_parts(self.difficulty)

    @property
    def target(self) -> int:
        return total(self.difficulty_parts)

    @property
    def botched(self) -> bool:
        return bool(self.outcome == BOTCH)

    @property
    def fell(self) -> str:
        return f"{' '.join(map(str, self.faces))} at difficulty {self.target}"
