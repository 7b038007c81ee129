import pytest

from chronicle.rulebooks.shelf import rulebook
from sheets.seats import rules
from sheets.seats.rules import Holding

BOOK = rulebook("table")


def street(*levels):
    """Each is a paid level, or a paid level and how many are earned above it."""
    pairs = (each if isinstance(each, tuple) else (each, 0) for each in levels)
    return [Holding(pk, "Street", *pair) for pk, pair in enumerate(pairs)]


@pytest.mark.parametrize("name", ["table", "live"])
def test_there_is_one_seat_at_five_two_at_four_three_at_three_and_no_limit_below(name):
    free = [rules.free_seats(rulebook(name), [], "Street", level) for level in range(1, 7)]
    assert free == [None, None, 3, 2, 1, 0]


def test_each_of_the_fifteen_spheres_has_a_favour_for_each_level():
    assert [len(rules.favours(BOOK, each)) for each in rules.spheres(BOOK)] == [5] * 15


def test_an_earned_level_reserves_its_seat_and_she_keeps_her_own_until_she_pays():
    assert [rules.free_seats(BOOK, street((4, 1)), "Street", n) for n in (3, 4, 5)] == [3, 1, 0]
    assert rules.free_seats(BOOK, street((4, 1)), "Police", 5) == 1


@pytest.mark.parametrize(
    ("levels", "lands"),
    [
        ((5,), 4),
        ((5, 4, 4), 3),
        ((5, 4, (3, 1), 3, 3), 2),
        (((3, 1),), 2),
        ((1,), 0),
    ],
)
def test_a_faller_drops_to_the_highest_lower_level_with_a_free_seat(levels, lands):
    holdings = street(*levels)
    assert rules.landing(BOOK, holdings, holdings[0]) == lands


def test_a_chronicle_may_have_no_limits_and_levels_up_to_eight():
    book = rulebook("table", {"seats": {"limited": False}, "groups": {"influence": {"cap": 8}}})
    assert rules.overfills(book, street(5, 5, 5, 8, 8)) == []
    assert [rules.free_seats(book, street(8), "Street", n) for n in (8, 9)] == [None, 0]


def test_levels_above_the_last_row_are_as_scarce_as_it_is():
    book = rulebook("table", {"groups": {"influence": {"cap": 8}}})
    assert rules.free_seats(book, [], "Street", 7) == 1


def test_one_level_can_be_left_without_a_limit():
    book = rulebook("table", {"seats": {"limits": {"3": None}}})
    assert [rules.seats_at(book, level) for level in (3, 4)] == [None, 2]


def test_an_overfilled_level_says_by_how_much():
    (found,) = rules.overfills(BOOK, street(5, (4, 1), 4))
    assert str(found) == "Street 5 has 1 seat and 2 holders."


def test_only_live_limits_total_levels_to_her_physical_social_and_mental():
    traits = {("physical", "Quick"): 2, ("social", "Witty"): 1, ("mental", "Wily"): 1}
    assert not rules.over_allowance(rulebook("live"), traits, 4)
    assert "2 Physical + 1 Social + 1 Mental" in rules.over_allowance(rulebook("live"), traits, 5)
    assert not rules.over_allowance(BOOK, traits, 5)
