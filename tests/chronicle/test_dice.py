from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from chronicle.dice import source
from chronicle.dice.rules import Result, odds, read


@pytest.mark.parametrize(
    ("faces", "successes", "botch"),
    [
        ([7], 1, False),
        ([6], 0, False),
        ([10, 10], 2, False),
        ([7, 1], 0, False),
        ([7, 1, 1, 1], 0, False),
        ([6, 1], 0, True),
        ([1], 0, True),
    ],
)
def test_ones_cancel_successes_and_a_botch_has_none_to_cancel(faces, successes, botch):
    assert read(faces, 7) == Result(successes, botch)


@pytest.mark.parametrize("dice", [1, 2, 3, 4])
def test_the_odds_match_a_count_of_every_throw(dice):
    for difficulty in range(2, 11):
        throws = Counter(read(faces, difficulty) for faces in product(range(1, 11), repeat=dice))
        counted = Counter({result: Fraction(ways, 10**dice) for result, ways in throws.items()})
        chances = odds(dice, difficulty)
        assert chances.botch == counted[Result(0, True)]
        assert chances.failure == counted[Result(0, False)]
        assert chances.exactly == tuple(counted[Result(n, False)] for n in range(1, dice + 1))
        assert chances.mean == sum(result.successes * p for result, p in counted.items())
        for wanted in range(dice + 2):
            enough = sum(p for result, p in counted.items() if result.successes >= wanted)
            assert chances.at_least(wanted) == enough


def test_the_odds_of_a_large_pool_are_still_exact():
    chances = odds(20, 6)
    assert chances.exactly[-1] == Fraction(1, 2) ** 20
    assert chances.botch == Fraction(5, 10) ** 20 - Fraction(4, 10) ** 20


def test_the_server_rolls_every_face_from_1_to_10_and_no_other():
    faces = source.roll(2000)
    assert (len(faces), set(faces)) == (2000, set(range(1, 11)))
