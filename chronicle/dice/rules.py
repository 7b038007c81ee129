"""Reading a pool of ten-sided dice, and its exact odds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

LOWEST_DIFFICULTY = 2
HIGHEST_DIFFICULTY = 10


@dataclass(frozen=True, slots=True)
class Result:
    successes: int
    botch: bool


def read(faces: Sequence[int], difficulty: int) -> Result:
    hits = sum(face >= difficulty for face in faces)
    ones = faces.count(1)
    # A botch is judged before the ones cancel anything.
    return Result(successes=max(hits - ones, 0), botch=hits == 0 and ones > 0)


@dataclass(frozen=True, slots=True)
class Odds:
    botch: Fraction
    failure: Fraction
    exactly: tuple[Fraction, ...]  # of one success, two, and so on

    def at_least(self, successes: int) -> Fraction:
        if successes < 1:
            return Fraction(1)
        return sum(self.exactly[successes - 1 :], Fraction(0))

    @property
    def success(self) -> Fraction:
        return self.at_least(1)

    @property
    def mean(self) -> Fraction:
        return sum((n * chance for n, chance in enumerate(self.exactly, 1)), Fraction(0))


def odds(dice: int, difficulty: int) -> Odds:
    hits, blanks = 11 - difficulty, difficulty - 2
    ways = Counter({0: 1})  # throws, by hits less ones
    for _ in range(dice):
        following: Counter[int] = Counter()
        for net, count in ways.items():
            following[net + 1] += count * hits
            following[net] += count * blanks
            following[net - 1] += count
        ways = following
    throws = 10**dice
    botch = Fraction((blanks + 1) ** dice - blanks**dice, throws)
    exactly = tuple(Fraction(ways[net], throws) for net in range(1, dice + 1))
    return Odds(botch=botch, failure=1 - botch - sum(exactly), exactly=exactly)
