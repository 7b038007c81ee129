"""The arithmetic of an XP statement and of a chart."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import count, groupby
from math import ceil, floor
from operator import attrgetter

NONE = Decimal(0)


@dataclass(frozen=True, slots=True)
class Balance:
    earned: Decimal = NONE
    spent: Decimal = NONE

    @property
    def unspent(self) -> Decimal:
        return self.earned - self.spent


@dataclass(frozen=True, slots=True)
class Change:
    """One line's change to her XP earned, or else to her XP unspent."""

    entry_id: int
    day: date
    to_earned: bool
    amount: Decimal
    remark: str = ""
    # One entry brings in a whole history. This numbers its rows, from 1.
    imported: int = 0


@dataclass(frozen=True, slots=True)
class Movement:
    """One row of a statement. A reversal earns or spends a negative amount."""

    entry_id: int
    day: date
    earned: Decimal
    spent: Decimal
    remark: str
    balance: Balance
    imported: int = 0

    @property
    def change(self) -> Decimal:
        return self.earned - self.spent


def movements(opening: Balance, changes: Iterable[Change]) -> Iterator[Movement]:
    """Whatever an entry added to XP earned and not to XP unspent, it spent."""
    balance = opening
    for (entry_id, imported), run in groupby(changes, attrgetter("entry_id", "imported")):
        lines = list(run)
        rows = [(each.amount, NONE, each.remark) for each in lines if each.to_earned]
        if spent := sum(each.amount if each.to_earned else -each.amount for each in lines):
            remarks = " · ".join(
                each.remark for each in lines if each.remark and not each.to_earned
            )
            # A refund comes first, so that the balance shows no debt that never was.
            rows.insert(0 if spent < 0 else len(rows), (NONE, Decimal(spent), remarks))
        for earned, paid, remark in rows:
            if earned or paid:
                balance = Balance(balance.earned + earned, balance.spent + paid)
                yield Movement(entry_id, lines[0].day, earned, paid, remark, balance, imported)


@dataclass(frozen=True, slots=True)
class Point:
    day: date
    values: tuple[Decimal, ...]


def closing(points: Iterable[Point], most: int) -> list[Point]:
    """The last point of each day; of too many days, an even spread with the first and last."""
    kept: list[Point] = []
    for point in points:
        # The game's calendar runs backwards when a night is reversed.
        while kept and kept[-1].day >= point.day:
            kept.pop()
        kept.append(point)
    if len(kept) <= most:
        return kept
    return [kept[place * (len(kept) - 1) // (most - 1)] for place in range(most)]


def scale(values: Sequence[Decimal]) -> list[int]:
    """Round marks for an axis that covers these values and nothing: two to five of them."""
    low, high = min(*values, NONE), max(*values, Decimal(1))
    steps = (first * 10**power for power in count() for first in (1, 2, 5))
    step = next(each for each in steps if ceil(high / each) - floor(low / each) <= 4)
    return [mark * step for mark in range(floor(low / step), ceil(high / step) + 1)]
