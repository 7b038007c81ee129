"""How many tokens she has, and why."""

from dataclasses import dataclass

from chronicle.figures import Part
from chronicle.rulebooks.chapters.karma import Karma


@dataclass(frozen=True)
class Tally:
    """One player's tokens since a chapter began."""

    held: int = 0
    # The sum of every change since then, of which the next three are part.
    change: int = 0
    dealt: int = 0
    nominated: int = 0
    adjusted: int = 0
    to_give: int = 0

    @property
    def banked(self) -> int:
        return self.held - self.change

    @property
    def spent(self) -> int:
        """Below nothing when an earlier chapter's spending has been reversed."""
        return self.dealt + self.nominated + self.adjusted - self.change

    @property
    def parts(self) -> list[Part]:
        rest = (
            Part("Adjusted by a storyteller", self.adjusted),
            Part("Spent" if self.spent > 0 else "Given back", -self.spent),
        )
        return [
            Part("Banked", self.banked),
            Part("This chapter's", self.dealt),
            Part("Nominations", self.nominated),
            *(each for each in rest if each.amount),
        ]


def to_give(karma: Karma, ungiven: int) -> int:
    """What she may give in a new chapter, having left `ungiven` in her last."""
    return karma.to_give + (ungiven if karma.ungiven == "waits" else 0)
