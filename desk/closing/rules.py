"""What comes back from paper, and what the monthly cap leaves of an award."""

from dataclasses import dataclass, field
from decimal import Decimal

from chronicle.rulebooks.makeup import Words

FIGURES = {
    "blood": "Blood",
    "willpower": "Willpower",
    "bashing": "Bashing",
    "lethal": "Lethal",
    "aggravated": "Aggravated",
}
WOUNDS = ("bashing", "lethal", "aggravated")


@dataclass(frozen=True, slots=True)
class Limits:
    blood: int
    willpower: int
    health: int
    words: Words = field(default_factory=Words)


def faults(limits: Limits, now: dict[str, int], written: dict[str, int]) -> dict[str, str]:
    """By figure, why what was written cannot go on her sheet."""
    found = {
        pool: f"She can hold only {most} {word}."
        for pool, word, most in (
            ("blood", limits.words.blood, limits.blood),
            ("willpower", limits.words.willpower, limits.willpower),
        )
        if written.get(pool, 0) > max(most, now[pool])
    }
    wounds = sum((now | written)[kind] for kind in WOUNDS)
    marked = [kind for kind in WOUNDS if kind in written]
    if marked and wounds > limits.health:
        found[marked[0]] = (
            f"That makes {wounds} wounds, and her track holds {limits.health}. "
            "Write 0 for any that have gone. Torpor and death are set on her sheet."
        )
    return found


def share(amount: Decimal, room: Decimal | None) -> Decimal:
    """`room` is None where there is no cap."""
    return amount if room is None else min(amount, room)
