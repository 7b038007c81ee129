"""Laying each line out as nested lists, which the stylesheet draws as a tree."""

from typing import NamedTuple

from heritage.lineage.rules import descent
from heritage.lineage.seeing import Face, Seen

# More side by side would not fit a laptop, and a deeper indent would not fit a phone.
WIDEST, DEEPEST = 5, 7


class Branch(NamedTuple):
    face: Face
    sire: str
    has_childer: bool
    # One for each list that ends with her.
    closes: range
    deep: bool


class Line(NamedTuple):
    founder: Face
    branches: list[Branch]
    mine: bool
    # How many stand side by side when it is drawn from the top down; 0 if too many do.
    width: int

    @property
    def folded(self) -> bool:
        """Another's practice games, until they reach the chronicle."""
        return self.founder.practice and not any(branch.face.sheet for branch in self.branches)


def lines_of(seen: Seen) -> list[Line]:
    """Her own come first, then the longest."""
    found = [_line(seen, steps) for steps in descent.lines(seen.sires, seen.faces)]
    return sorted(found, key=lambda line: (not line.mine, -len(line.branches)))


def _line(seen: Seen, steps: list[descent.Step]) -> Line:
    following = [*(step.depth for step in steps[1:]), 0]
    branches = [
        Branch(
            seen.faces[key],
            seen.faces[seen.sires[key]].name if depth else "",
            after > depth,
            range(depth - after),
            depth >= DEEPEST,
        )
        for (key, depth), after in zip(steps, following, strict=True)
    ]
    width = sum(not branch.has_childer for branch in branches)
    mine = any(branch.face.mine for branch in branches)
    return Line(branches[0].face, branches, mine, width if width <= WIDEST else 0)
