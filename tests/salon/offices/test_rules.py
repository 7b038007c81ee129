from collections import Counter

import pytest
from pydantic import ValidationError

from chronicle.rulebooks.shelf import rulebook
from salon.offices import rules

LIVE, TABLE = rulebook("live"), rulebook("table")
# Whether she is Acknowledged, her permanent Status and her offices.
COURT = {
    "Stray": (False, 0, ()),
    "Elder": (True, 7, ()),
    "Ada": (True, 2, ()),
    "Bea": (True, 2, ()),
    "Harpy": (True, 2, ("Harpy",)),
    "Prince": (True, 4, ("Prince",)),
    "Cy": (True, 1, ()),
}


def order(book):
    claims = {
        name: rules.claim_of(book, acknowledged, status, rules.highest_office(book, offices))
        for name, (acknowledged, status, offices) in COURT.items()
    }
    places = rules.places_of(Counter(claims.values()))
    return [(places[claims[name]], name) for name in sorted(claims, key=claims.get)]


@pytest.mark.parametrize(
    ("office", "traits"),
    [
        ("Prince", ("Exalted", "Well-Known", "Famous")),
        ("Seneschal", ("Cherished", "Esteemed")),
        ("Primogen", ("Revered",)),
        ("Whip", ()),
        ("Harpy", ("Influential",)),
        ("Sheriff", ("Feared",)),
        ("Keeper of Elysium", ("Honorable",)),
        ("Scourge", ("Feared",)),
    ],
)
def test_each_office_has_its_traits_in_both_rulebooks(office, traits):
    assert LIVE.offices.titles[office].traits == TABLE.offices.titles[office].traits == traits


def test_officers_go_first_then_status_and_equals_share_a_place():
    assert order(LIVE) == [
        *[(1, "Prince"), (2, "Harpy"), (3, "Elder"), (4, "Ada"), (4, "Bea"), (6, "Cy")],
        (None, "Stray"),
    ]


def test_a_house_may_put_status_before_office():
    book = rulebook("live", {"offices": {"office_before_status": False}})
    assert order(book)[:4] == [(1, "Elder"), (2, "Prince"), (3, "Harpy"), (4, "Ada")]


@pytest.mark.parametrize(
    ("book", "earlier", "cost"),
    [
        (LIVE, 0, [1, 0]),
        (LIVE, 2, [1, 0]),
        (LIVE, 3, [0, 1]),
        (TABLE, 0, [0, 0]),
        (TABLE, 3, [0, 1]),
    ],
)
def test_the_fourth_grant_costs_permanent_status(book, earlier, cost):
    power = book.offices.powers["Grant Status"]
    assert rules.price(book, "Grant Status", power, earlier).figures == cost


def test_without_a_pool_the_powers_that_only_move_temporary_status_go():
    book = rulebook("live", {"status": {"temporary": False}})
    assert "Collect from the Primogen" in rules.powers_of(LIVE, "Harpy")
    assert "Collect from the Primogen" not in rules.powers_of(book, "Harpy")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"titles": {"Prince": {"powers": ["Fly"]}}}, "not under Powers"),
        ({"titles": {"Whip": {"answers_to": "Pope"}}}, "not under Offices"),
        ({"titles": {"Whip": {"answers_to": "Whip"}}}, "cannot answer to itself"),
        ({"titles": {"Prince": {"stands_in": True}}}, "whom it answers to"),
        ({"titles": {"Prince": {"traits": ["Just", "just"]}}}, "twice"),
        ({"powers": {"Name a Whip": {"office": "Pope"}}}, "one of the Offices"),
        ({"powers": {"Acknowledge": {"grounds": "broken_boon"}}}, "does not strip"),
    ],
)
def test_house_rules_for_offices_must_hold_together(change, complaint):
    with pytest.raises(ValidationError, match=complaint):
        rulebook("live", {"offices": change})
