"""Numbers that explain themselves, and how figures are written out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any


@dataclass(frozen=True, slots=True)
class Part:
    """One labelled term of a pool, a difficulty, a price or a payout."""

    label: str
    amount: int
    kind: str = ""


def total(parts: Iterable[Part]) -> int:
    return sum(part.amount for part in parts)


def store_parts(parts: Iterable[Part]) -> list[list[Any]]:
    return [[part.label, part.amount, part.kind] for part in parts]


def load_parts(stored: Iterable[Sequence[Any]]) -> tuple[Part, ...]:
    return tuple(Part(*part) for part in stored)


def dollars(cents: int, *, signed: bool = False) -> str:
    sign = "−" if cents < 0 else "+" if signed and cents else ""
    whole, rest = divmod(abs(cents), 100)
    return f"{sign}${whole:,}.{rest:02}"


def plain(number: Decimal | int, *, signed: bool = False) -> str:
    """3, 2.5 or −1: no trailing zeros, and a real minus sign."""
    sign = "−" if number < 0 else "+" if signed and number else ""
    return f"{sign}{abs(Decimal(number)).normalize():f}"


def long_date(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def priced(amount: Decimal | int, *, in_tokens: bool) -> str:
    return counted(int(amount), "token") if in_tokens else f"{plain(amount)} XP"


def joined(words: Sequence[str], last: str) -> str:
    """All of them, with `last` between the last two: A, B or C."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def listed(names: Sequence[str], most: int = 6) -> str:
    """A, B and C; or the first few and how many more."""
    if len(names) > most:
        return f"{', '.join(names[:most])} and {len(names) - most} more"
    return joined(names, "and")
