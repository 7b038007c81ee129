"""Tiers and fiefs: who may claim them, what they cost and what they pay."""

from decimal import ROUND_DOWN, Decimal
from enum import IntEnum

from chronicle.rulebooks.schema import Rulebook


class Tier(IntEnum):
    NONE = 0
    REGULAR = 1
    FIXTURE = 2
    UNCONTESTED = 3

    @property
    def label(self) -> str:
        return self.name.capitalize()


def threshold(book: Rulebook, renown: int, tier: Tier) -> int:
    return book.rounds.renown[renown].thresholds[tier - 1]


def tier_reached(book: Rulebook, renown: int, banked: int) -> Tier:
    return Tier(sum(banked >= each for each in book.rounds.renown[renown].thresholds))


def next_claim(book: Rulebook, renown: int, *, held: Tier, banked: int, taken: bool) -> Tier:
    """The best tier that her bank opens to her and that she does not have."""
    reached = min(tier_reached(book, renown, banked), Tier.FIXTURE if taken else Tier.UNCONTESTED)
    return reached if reached > held else Tier.NONE


def price(book: Rulebook, renown: int, tier: Tier) -> int:
    """In XP, or in tokens where the chronicle has none."""
    if tier != Tier.UNCONTESTED:
        return 0
    if book.karma.uses_xp:
        return book.rounds.renown[renown].xp
    return book.rates.uncontested + book.rates.renowned_extra * (renown >= book.rates.renowned)


def fief_price(book: Rulebook) -> int:
    return book.rounds.fief_xp if book.karma.uses_xp else book.rates.fief


def refund(book: Rulebook, paid: Decimal, *, in_tokens: bool = False) -> Decimal:
    least = Decimal(1) if in_tokens else Decimal("0.01")
    return (paid * book.rounds.refund_percent / 100).quantize(least, ROUND_DOWN)


def pay(book: Rulebook, nightly: int, tier: Tier) -> int:
    """Cents a night, from a site whose whole figure is `nightly`."""
    if tier == Tier.FIXTURE:
        return nightly // book.rounds.fixture_divisor
    return nightly if tier == Tier.UNCONTESTED else 0


def claim_obstacle(
    book: Rulebook, renown: int, tier: Tier, *, held: Tier, banked: int | None, taken: bool
) -> str:
    """`banked` is the fullest bank that she has worked here, or None if she has worked none."""
    if held >= tier:
        return f"She is already {held.label} here."
    if tier == Tier.UNCONTESTED and taken:
        return "Uncontested is one name, and another holds it."
    if banked is None:
        return "Only someone who has worked the site can claim it. Make a round here first."
    needed = threshold(book, renown, tier)
    if banked < needed:
        return f"{tier.label} takes {needed} successes here; the bank she worked has {banked}."
    return ""


def majority(sites: int) -> int:
    return sites // 2 + 1


def fief_obstacle(*, held: int, sites: int, taken: bool) -> str:
    if held < majority(sites):
        return (
            f"The fief takes {majority(sites)} of its {sites} sites Uncontested; she holds {held}."
        )
    return "The fief is already held." if taken else ""
