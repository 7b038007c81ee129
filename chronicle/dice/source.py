import secrets
from collections.abc import Callable, Sequence

from chronicle.dice.throws import Sign

Dice = Callable[[int], Sequence[int]]


def roll(count: int) -> list[int]:
    return [secrets.randbelow(10) + 1 for _ in range(count)]


def throw() -> Sign:
    return list(Sign)[secrets.randbelow(len(Sign))]
