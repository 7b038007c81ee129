"""Reading a pool of ten-sided dice, and its exact odds."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from chronicle.figures import Part, counted, total

LOWEST_DIFFICULTY = 2
HIGHEST_DIFFICULTY = 10
BOTCH = "Botch"


@dataclass(frozen=True, slots=True)
class Result:
    successes: int
    botch: bool

    @property
    def outcome(self) -> str:
        """In the words that a roll, a round or a hunt stores."""
        if self.successes:
            return counted(self.successes, "success", "successes")
        return BOTCH if self.botch else "Failure"


def in_range(
    parts: Sequence[Part], lowest: int = LOWEST_DIFFICULTY, highest: int = HIGHEST_DIFFICULTY
) -> tuple[Part, ...]:
    """A difficulty, with one more part if it must be brought within its limits."""
    asked = total(parts)
    held = min(max(asked, lowest), highest)
    if held == asked:
        return tuple(parts)
    return (*parts, Part(f"Never {'below' if held > asked else 'above'} {held}", held - asked))


def typed_faces(typed: str) -> list[int]:
    """Real dice as staff type them. A ten-sided die shows its 10 as 0."""
    words = typed.replace(",", " ").split()
    for word in words:
        if not re.fullmatch(r"[0-9]|10", word):
            raise ValueError(f"“{word}” is not a face of a ten-sided die.")
    return [int(word) or 10 for word in words]


def read(
    faces: Sequence[int],
    difficulty: int,
    *,
    specialty: bool = False,
    certain: int = 0,
    ones_count: bool = True,
) -> Result:
    """With a specialty a 10 counts two. `certain` successes cannot be cancelled.

    Unless `ones_count`, a 1 is a plain miss: it cancels nothing and makes no botch.
    """
    hits = sum(face >= difficulty for face in faces) + (faces.count(10) if specialty else 0)
    ones = faces.count(1) if ones_count else 0
    # A botch is judged before the ones cancel anything.
    return Result(successes=max(hits - ones, 0) + certain, botch=hits + certain == 0 and ones > 0)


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


def odds(
    dice: int,
    difficulty: int,
    *,
    specialty: bool = False,
    certain: int = 0,
    ones_count: bool = True,
) -> Odds:
    blanks, ten = difficulty - 2, 2 if specialty else 1
    one = -1 if ones_count else 0
    worths = ((one, 1), (0, blanks), (1, 10 - difficulty), (ten, 1))  # and how many faces have it
    ways = Counter({0: 1})  # throws, by hits less ones
    for _ in range(dice):
        following: Counter[int] = Counter()
        for net, count in ways.items():
            for worth, faces in worths:
                following[net + worth] += count * faces
        ways = following
    scores: Counter[int] = Counter()
    for net, count in ways.items():
        scores[max(net, 0) + certain] += count
    throws = 10**dice
    botch = Fraction(
        0 if certain or not ones_count else (blanks + 1) ** dice - blanks**dice, throws
    )
    exactly = tuple(Fraction(scores[n], throws) for n in range(1, dice * ten + certain + 1))
    return Odds(botch=botch, failure=1 - botch - sum(exactly), exactly=exactly)
