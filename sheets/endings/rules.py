"""How much XP passes to a successor."""

from dataclasses import dataclass
from decimal import ROUND_DOWN, Decimal

from chronicle.figures import plain
from chronicle.rulebooks.chapters.endings import Endings

HUNDREDTH = Decimal("0.01")


@dataclass(frozen=True)
class Carry:
    """Labelled terms, like `Part`, but XP comes in fractions."""

    parts: tuple[tuple[str, Decimal], ...]

    @property
    def xp(self) -> Decimal:
        return sum((amount for _, amount in self.parts), Decimal(0))


def carry(
    rule: Endings, *, destroyed: bool, earned: Decimal, unspent: Decimal, already: Decimal
) -> Carry:
    """`already` went to a successor after an earlier ending, and is never carried twice."""
    percent = rule.destroyed_percent if destroyed else rule.retired_percent
    counted = max(earned if rule.carried_from == "earned" else unspent, Decimal(0))
    share = (counted * percent / 100).quantize(HUNDREDTH, ROUND_DOWN)
    parts = [(f"{percent}% of {plain(counted)} XP {rule.carried_from}", share)]
    if rule.carried_most is not None and share > rule.carried_most:
        parts.append((f"Over the limit of {rule.carried_most}", rule.carried_most - share))
        share = Decimal(rule.carried_most)
    if already and share:
        parts.append(("Carried after an earlier ending", -min(already, share)))
    return Carry(tuple(parts))
