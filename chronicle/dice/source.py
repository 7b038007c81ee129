import secrets
from collections.abc import Callable, Sequence

Dice = Callable[[int], Sequence[int]]


def roll(count: int) -> list[int]:
    return [secrets.randbelow(10) + 1 for _ in range(count)]
