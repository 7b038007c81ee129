import json
from datetime import date
from decimal import Decimal

import pytest

from chronicle import figures
from chronicle.figures import Part


def test_parts_survive_storage_and_add_up():
    parts = (Part("Diner", 40_00, "site"), Part("Haven", -29_03))
    assert figures.load_parts(json.loads(json.dumps(figures.store_parts(parts)))) == parts
    assert figures.total(parts) == 10_97


@pytest.mark.parametrize(
    ("cents", "written", "signed"),
    [(0, "$0.00", "$0.00"), (-5, "−$0.05", "−$0.05"), (1200_50, "$1,200.50", "+$1,200.50")],
)
def test_cents_are_written_as_dollars(cents, written, signed):
    assert (figures.dollars(cents), figures.dollars(cents, signed=True)) == (written, signed)


@pytest.mark.parametrize(
    ("number", "written", "signed"),
    [("100.00", "100", "+100"), ("2.50", "2.5", "+2.5"), ("-1", "−1", "−1"), ("-0.00", "0", "0")],
)
def test_a_number_has_no_trailing_zeros_or_exponent(number, written, signed):
    number = Decimal(number)
    assert (figures.plain(number), figures.plain(number, signed=True)) == (written, signed)


def test_a_date_is_written_out():
    assert figures.long_date(date(1994, 3, 1)) == "1 March 1994"


def test_a_count_agrees_with_its_noun():
    assert [figures.counted(n, "die", "dice") for n in (0, 1)] == ["0 dice", "1 die"]
    assert figures.counted(2000, "night") == "2,000 nights"


@pytest.mark.parametrize(
    ("names", "written"),
    [
        ("", ""),
        ("A", "A"),
        ("AB", "A and B"),
        ("ABC", "A, B and C"),
        ("ABCDE", "A, B, C and 2 more"),
    ],
)
def test_a_long_list_of_names_is_cut_short(names, written):
    assert figures.listed(list(names), most=3) == written
