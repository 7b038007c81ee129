"""What a night does to one character: her money, then her blood."""

from calendar import monthrange
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

from chronicle.figures import Part
from chronicle.rulebooks.schema import Rulebook
from downtime.holdings.rules import Tier, pay
from sheets.purse.rules import income
from sheets.vitals.rules import Wounds, wound


@lru_cache(maxsize=4096)
def prorate(monthly: int, first: date, last: date) -> int:
    """The share of a monthly sum that falls on these nights. A month's shares add up to it."""
    cents = 0
    while first <= last:
        nights = monthrange(first.year, first.month)[1]
        end = min(last, first.replace(day=nights))
        cents += monthly * end.day // nights - monthly * (first.day - 1) // nights
        first = end + timedelta(days=1)
    return cents


@dataclass(frozen=True, slots=True)
class Means:
    """What pays her and what she pays. Sites and fiefs are by the night, upkeep by the month."""

    resources: int = 0
    sites: Sequence[tuple[str, int, Tier]] = ()
    fiefs: Sequence[tuple[str, int]] = ()
    upkeep: Sequence[tuple[str, int]] = ()


def takings(book: Rulebook, means: Means, first: date, last: date) -> list[Part]:
    nights = (last - first).days + 1
    return [
        *(
            Part(f"{name}, {tier.label}", pay(book, nightly, tier) * nights, "site")
            for name, nightly, tier in means.sites
            if tier >= Tier.FIXTURE
        ),
        *(Part(f"Fief of {name}", nightly * nights, "fief") for name, nightly in means.fiefs),
        Part(
            f"Resources {means.resources}",
            prorate(income(book, means.resources), first, last),
            "resources",
        ),
        *(Part(name, -prorate(monthly, first, last), "upkeep") for name, monthly in means.upkeep),
    ]


def paid_and_charged(amounts: Sequence[int]) -> dict[str, int]:
    return {
        "paid": sum(amount for amount in amounts if amount > 0),
        "charged": -sum(amount for amount in amounts if amount < 0),
    }


@dataclass(frozen=True, slots=True)
class Waking:
    blood: int
    wounds: Wounds
    starved: bool = False
    torpor: bool = False


def wake(book: Rulebook, blood: int, wounds: Wounds) -> Waking:
    if blood >= book.night.waking_blood:
        return Waking(blood - book.night.waking_blood, wounds)
    torpor = False
    for _ in range(book.night.hunger_damage):
        torpor |= wounds.total >= len(book.health)
        wounds = wound(book, wounds, "lethal")
    return Waking(0, wounds, starved=book.night.hunger_damage > 0, torpor=torpor)


def nights_left(book: Rulebook, blood: int) -> int | None:
    """How many more wakings she can pay for, once that is few enough to warn her."""
    cost = book.night.waking_blood
    return blood // cost if cost and blood // cost <= book.night.warning_nights else None
