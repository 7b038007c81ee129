"""The rules of making a character: what is placed, what is bought, and what is broken."""

from dataclasses import dataclass

from chronicle.figures import Part, total
from sheets.creation.choices import Choices
from sheets.creation.problems import Problem, problems_of
from sheets.creation.shares import Share, freebies_of, negatives_of, shares_of


@dataclass(frozen=True)
class Reckoning:
    shares: tuple[Share, ...]
    freebies: tuple[Part, ...]
    negatives: int
    problems: tuple[Problem, ...]

    @property
    def left(self) -> int:
        return total(self.freebies)


def reckon(choices: Choices) -> Reckoning:
    allotments = choices.book.creation.allotments
    shares = tuple(share for name in allotments for share in shares_of(choices, name))
    negatives = negatives_of(choices)
    freebies = tuple(freebies_of(choices, shares, negatives))
    found = problems_of(choices, shares, negatives=total(negatives), freebies_left=total(freebies))
    return Reckoning(shares, freebies, total(negatives), tuple(found))
