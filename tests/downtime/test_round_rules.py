"""Pools, edges, notice and tiers, without a database."""

from datetime import date

import pytest

from chronicle.dice.rules import Result
from chronicle.figures import total
from chronicle.rulebooks.shelf import rulebook
from downtime.holdings.rules import Tier, majority, pay, price, tier_reached
from downtime.rounds.rules import Door, Edge, bank_after, is_on_notice, notice_ends, plan_round
from sheets.characters.rules import Sheet
from sheets.vitals.rules import Wounds

TABLE, LIVE = rulebook("table"), rulebook("live")
# In either rulebook, five dice at a Charisma + Empathy door.
FIVE_DICE = {
    "Table": {("social", "Charisma"): 3, ("talents", "Empathy"): 2},
    "Live": {("social", "Charming"): 7, ("abilities", "Empathy"): 2},
}
both_books = pytest.mark.parametrize("book", [TABLE, LIVE], ids=["table", "live"])


def plan(book=TABLE, *, security=0, edges=(), earlier=0, on_notice=False, traits=None, **sheet):
    hers = Sheet({**FIVE_DICE[book.title], **(traits or {})}, **sheet)
    door = Door("Charisma", "Empathy", security, tuple(edges))
    return plan_round(book, hers, door, earlier=earlier, on_notice=on_notice)


def roll(*book, **given):
    planned = plan(*book, **given)
    return total(planned.dice), total(planned.difficulty)


@both_books
@pytest.mark.parametrize("security", range(4))
def test_a_first_round_is_at_6_plus_security(book, security):
    assert roll(book, security=security) == (5, 6 + security)
    assert plan(book, security=security).obstacle == ""


@both_books
def test_each_later_round_is_a_die_fewer_and_one_harder(book):
    assert [roll(book, earlier=n) for n in range(4)] == [(5, 6), (4, 7), (3, 8), (2, 9)]


def test_a_round_that_would_reach_difficulty_10_is_refused():
    assert "difficulty 10" in plan(security=3, earlier=1).obstacle


def test_a_round_with_an_empty_pool_is_refused():
    weak = {("social", "Charisma"): 2, ("talents", "Empathy"): 0}
    assert plan(traits=weak, earlier=1).obstacle == ""
    assert "no dice" in plan(traits=weak, earlier=2).obstacle


def test_wounds_cost_dice_and_an_incapacitated_character_cannot_roll():
    assert roll(wounds=Wounds(lethal=4)) == (3, 6)
    assert "Incapacitated" in plan(wounds=Wounds(lethal=7)).obstacle


@pytest.mark.parametrize(("traits", "dots"), [(0, 0), (1, 1), (3, 1), (4, 2), (6, 2), (10, 4)])
def test_a_live_attribute_is_its_traits_over_three_rounded_up(traits, dots):
    assert roll(LIVE, traits={("social", "Charming"): traits}) == (dots + 2, 6)


def test_other_categories_and_negative_traits_add_nothing_to_a_live_attribute():
    others = {("mental", "Wise"): 5, ("negative_social", "Shy"): 3}
    assert roll(LIVE, traits=others) == (5, 6)


@pytest.mark.parametrize(("asked", "kept"), [("Larceny", "Security"), ("Technology", "Repair")])
def test_the_live_rulebook_maps_ability_names(asked, kept):
    sheet = Sheet({("mental", "Wise"): 3, ("abilities", kept): 3})
    planned = plan_round(LIVE, sheet, Door("Wits", asked, 0), earlier=0, on_notice=False)
    assert total(planned.dice) == 4


def rated(group, name, dots):
    return {"traits": {(group, name): dots}}


# A condition, a sheet that meets it, and one that just misses it.
CONDITIONS = [
    (("clan", "Toreador", 1), {"clan": "Toreador"}, {"clan": "Brujah"}),
    (("trait", "Courage", 4), rated("virtues", "Courage", 4), rated("virtues", "Courage", 3)),
    (("background", "Status", 2), rated("status", "Status", 2), rated("status", "Status", 1)),
    (
        ("discipline", "Presence", 2),
        rated("disciplines", "Presence", 3),
        rated("disciplines", "Presence", 1),
    ),
    (("background", "Fame", 2), rated("backgrounds", "Fame", 2), rated("backgrounds", "Herd", 2)),
    (
        ("influence", "Police", 2),
        rated("influence", "Police", 2),
        rated("influence", "Police", 1),
    ),
    (("merit", "Sanctity", 1), rated("merits", "Sanctity", 2), rated("flaws", "Sanctity", 2)),
    (("flaw", "Shy", 1), rated("flaws", "Shy", 1), rated("negative_social", "Shy", 1)),
    (("acknowledged", "", 1), {"acknowledged": True}, {"acknowledged": False}),
    (("unacknowledged", "", 1), {"acknowledged": False}, {"acknowledged": True}),
]


@both_books
@pytest.mark.parametrize(("condition", "meets", "misses"), CONDITIONS)
def test_an_edge_applies_unasked_to_a_sheet_that_meets_it(book, condition, meets, misses):
    when, name, rating = condition
    edges = [Edge(when, "They know her.", name, rating, dice=2, difficulty=-1)]
    assert roll(book, edges=edges, **meets) == (7, 5)
    assert roll(book, edges=edges, **misses) == (5, 6)


@pytest.mark.parametrize(("book", "group"), [(TABLE, "knowledges"), (LIVE, "abilities")])
def test_an_ability_and_a_sphere_of_one_name_are_told_apart(book, group):
    edges = [Edge("trait", "", "Politics", dice=1), Edge("influence", "", "Politics", dice=3)]
    assert roll(book, edges=edges, **rated(group, "Politics", 1)) == (6, 6)
    assert roll(book, edges=edges, **rated("influence", "Politics", 1)) == (8, 6)


def test_live_humanity_meets_an_edge_written_for_ten_dots():
    edges = [Edge("trait", "", "Humanity", 8, dice=1)]
    assert roll(LIVE, edges=edges, **rated("morality", "Humanity", 4)) == (6, 6)
    assert roll(LIVE, edges=edges, **rated("morality", "Humanity", 3)) == (5, 6)


def test_edges_stack_and_each_names_itself():
    edges = [
        Edge("clan", "One of ours.", "Brujah", dice=1),
        Edge("unacknowledged", "A stranger.", difficulty=2),
    ]
    planned = plan(edges=edges, clan="Brujah")
    assert (planned.dice[-1].label, planned.dice[-1].amount) == ("Brujah: One of ours.", 1)
    assert planned.difficulty[-1].label == "Unacknowledged: A stranger."
    assert total(planned.difficulty) == 8


def test_no_edge_takes_a_difficulty_below_2():
    assert roll(edges=[Edge("unacknowledged", "", difficulty=-7)]) == (5, 2)


@pytest.mark.parametrize(("security", "difficulty"), [(0, 7), (1, 8), (2, 9), (3, 9)])
def test_notice_is_one_harder_but_never_lifts_a_first_round_above_9(security, difficulty):
    assert roll(security=security, on_notice=True) == (5, difficulty)
    assert plan(security=security, on_notice=True).obstacle == ""


def test_notice_does_not_open_a_door_that_an_edge_has_shut():
    shut = {"security": 3, "edges": [Edge("unacknowledged", "", difficulty=1)], "on_notice": True}
    assert roll(**shut) == (5, 10)
    assert plan(**shut).obstacle


def test_notice_can_shut_out_a_second_round():
    assert plan(security=2, earlier=1).obstacle == ""
    assert "difficulty 10" in plan(security=2, earlier=1, on_notice=True).obstacle


def test_notice_lasts_seven_nights():
    ends = notice_ends(TABLE, date(1994, 3, 1))
    nights = [day for day in range(1, 32) if is_on_notice(ends, date(1994, 3, day))]
    assert nights == [1, 2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize(("renown", "cost"), [(1, 3), (2, 5), (3, 8), (4, 12)])
def test_a_botch_costs_the_first_threshold_and_stops_at_nothing(renown, cost):
    botch = Result(0, botch=True)
    assert bank_after(TABLE, renown, 20, botch) == 20 - cost
    assert bank_after(TABLE, renown, cost - 1, botch) == 0


def test_a_failure_leaves_the_bank_alone():
    assert bank_after(TABLE, 1, 4, Result(0, botch=False)) == 4


@both_books
@pytest.mark.parametrize(
    ("renown", "thresholds", "xp"),
    [(1, (3, 6, 9), 3), (2, (5, 10, 15), 3), (3, (8, 16, 24), 5), (4, (12, 24, 36), 5)],
)
def test_thresholds_and_prices_go_by_renown(book, renown, thresholds, xp):
    assert [tier_reached(book, renown, each) for each in thresholds] == [1, 2, 3]
    assert [tier_reached(book, renown, each - 1) for each in thresholds] == [0, 1, 2]
    assert [price(book, renown, tier) for tier in Tier] == [0, 0, 0, xp]


def test_regular_pays_nothing_and_a_fixture_a_third_rounded_down():
    assert [pay(TABLE, 20_00, tier) for tier in Tier] == [0, 0, 6_66, 20_00]


def test_a_majority_is_more_than_half():
    assert [majority(sites) for sites in (1, 2, 3, 4, 5)] == [1, 2, 2, 3, 3]
