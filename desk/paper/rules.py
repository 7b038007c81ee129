"""What has changed since a printing, and how a sheet's lists share its columns."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any, NamedTuple

# What the layouts are given.
Data = dict[str, Any]
Stated = list[tuple[str, str]]

COLUMNS = 3
# A list no longer than this is never split between columns.
SHORT_LIST = 6
# No I, L, O or U, which are misread.
CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 10


class Change(NamedTuple):
    label: str
    printed: str
    now: str


def changes(printed: Iterable[Sequence[str]], now: Iterable[Sequence[str]]) -> list[Change]:
    """By value, so a change that has been reversed is no change."""
    old, new = ({each[0]: each[1] for each in side} for side in (printed, now))
    found = (Change(label, old.get(label, ""), new.get(label, "")) for label in new | old)
    return [each for each in found if each.printed != each.now]


def read_code(typed: str) -> str:
    """A code as someone copied it from paper, or nothing if it cannot be one."""
    code = typed.upper().translate(str.maketrans("OIL", "011", "- "))
    return code if len(code) == CODE_LENGTH and set(code) <= set(CODE_LETTERS) else ""


class Run(NamedTuple):
    """Some rows of one list."""

    which: int
    start: int
    stop: int


def balance(lengths: Sequence[int]) -> list[list[Run]]:
    """Share lists of these lengths between the columns, splitting only the long ones."""
    most = max(ceil(sum(lengths) / COLUMNS), SHORT_LIST)
    columns: list[list[Run]] = [[] for _ in range(COLUMNS)]
    for which, length in enumerate(lengths):
        size = ceil(length / ceil(length / most)) if length else 1
        for start in range(0, length, size):
            # A heading takes about two rows.
            shortest = min(columns, key=lambda runs: sum(2 + r.stop - r.start for r in runs))
            shortest.append(Run(which, start, min(start + size, length)))
    # The parts of a list are read from left to right, whichever was placed first.
    reached = [0] * len(lengths)
    for runs in columns:
        for place, (which, start, stop) in enumerate(runs):
            runs[place] = Run(which, reached[which], reached[which] + stop - start)
            reached[which] += stop - start
    return columns
