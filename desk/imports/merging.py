"""The three-way rule: the file, the sheet here, and what files said before."""

from enum import Enum, auto

UNKNOWN = object()


class Verdict(Enum):
    SAME = auto()
    # Only play has moved it.
    KEEP = auto()
    # Only the file has.
    TAKE = auto()
    CONFLICT = auto()


def verdict(ours: object, theirs: object, base: object, *, blank: bool, seen: bool) -> Verdict:
    """`blank`: nothing was ever entered here. `seen`: this very sheet was imported before."""
    if ours == theirs:
        return Verdict.SAME
    if theirs == base:
        return Verdict.KEEP
    untouched = blank if base is UNKNOWN else ours == base
    return Verdict.TAKE if untouched and not seen else Verdict.CONFLICT
