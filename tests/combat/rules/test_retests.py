"""Retests, cancels and overbids."""

import pytest

from tests.support.scenes import duel, refused, ruled, stale


def lost(ann=None, bea=None, deed=""):
    return duel(ann, bea).attack("Ann", "Bea", deed).throw("defender")


def test_an_ability_retests_once_and_spends_a_level():
    fight = lost({"Melee": 3}).retest("ability", by="Ann").throw("defender")
    assert fight["Ann"].body.unspent("abilities") == {"Melee": 2}
    with ruled("already called on Melee"):
        fight.retest("ability")
    with ruled("no level of Melee"):
        lost().retest("ability")


def test_only_the_loser_of_a_throw_retests():
    with ruled("Only the loser"):
        lost().retest("willpower", role="defender")
    with ruled("no throw"):
        duel({}, {"Physical": 0}).attack("Ann", "Bea").retest("willpower", role="defender")


@pytest.fixture
def four():
    fight = lost()
    for source in ("discipline", "combination", "rite", "ritual"):
        fight.retest(source, source).throw("defender")
    return fight


def test_the_rule_of_four_holds_for_each_character(four):
    with ruled("Rule of Four"):
        four.retest("item", "Charm")
    four.retest("willpower").throw("attacker").retest("item", "Charm", role="defender")


def test_willpower_is_not_one_of_the_four_but_nothing_follows_a_fifth(four):
    four.retest("willpower").throw("defender")
    with ruled("never six"):
        four.retest("situation", "Darkness")


def test_willpower_retests_once_costs_a_point_and_cannot_be_cancelled():
    fight = lost().retest("willpower", by="Ann")
    assert fight["Ann"].body.willpower == 2
    with ruled("cannot be cancelled"):
        fight.do("Cancel", role="defender", name="Willpower")
    with ruled("had her Willpower retest"):
        fight.throw("defender").retest("willpower")
    with refused("has none"):
        lost({"willpower": 0}).retest("willpower")


def test_a_further_situation_is_a_trait_that_can_turn_a_tie():
    fight = lost().retest("situation", "Darkness").throw("tie")
    assert fight.retest("situation", "Range").outcome == ("attacker", "traits")
    assert fight.total(use="overbid") == 8


def test_a_cancel_spends_a_level_restores_the_result_and_the_retest_still_counts():
    fight = lost({"Melee": 2}, {"Melee": 1}).retest("ability")
    fight.do("Cancel", "Bea", role="defender", name="Melee")
    assert fight.outcome == ("defender", "throw")
    assert not fight["Bea"].body.unspent("abilities")
    with ruled("already called on"):
        fight.retest("ability")


def test_the_narrator_says_what_else_is_a_fitting_counter():
    fight = lost().retest("item", "Charm")
    with refused("fitting counter"):
        fight.do("Cancel", "Bea", role="defender", name="Ward")
    fight.do("Cancel", role="defender", name="Ward")
    assert fight.outcome == ("defender", "throw")


def test_a_retest_that_has_been_thrown_cannot_be_cancelled():
    fight = lost().retest("item", "Charm").throw("attacker")
    with stale():
        fight.do("Cancel", role="defender", name="Ward")


@pytest.mark.parametrize("counter", ["Alertness", "Danger Sense"])
def test_a_narrator_gives_caught_off_guard_and_the_wary_cancel_it(counter):
    fight = lost({}, {counter: 1})
    with refused("Only a narrator"):
        fight.retest("surprise", by="Ann")
    fight.retest("surprise").do("Cancel", "Bea", role="defender", name=counter)
    assert fight.outcome == ("defender", "throw")


def test_caught_off_guard_is_the_aggressors():
    with ruled("aggressor"):
        duel().attack("Ann", "Bea").throw("attacker").retest("surprise", role="defender")


def test_might_closes_retests_for_both_sides():
    for won, loser in (("attacker", "defender"), ("defender", "attacker")):
        with ruled("final retest"):
            lost({"Potence": 2}).retest("might").throw(won).retest("willpower", role=loser)


def test_might_takes_potence_in_a_physical_challenge():
    for fight in (lost({"Potence": 1}), lost({"Potence": 2}, deed="Shoot")):
        with ruled("Might takes"):
            fight.retest("might")


def test_might_cancelled_by_might_closes_nothing():
    fight = lost({"Potence": 2}, {"Potence": 2}).retest("might")
    fight.do("Cancel", "Bea", role="defender", name="Might")
    fight.retest("willpower")


def test_an_overbid_needs_double_after_the_first_bid_is_lost():
    with ruled("It is 13 against 7"):
        lost({"Physical": 14}).retest("overbid")
    lost({"Physical": 14, "Melee": 1}).retest("overbid")


@pytest.mark.parametrize(("won", "left"), [("attacker", 14), ("defender", 13)])
def test_an_overbid_risks_a_new_trait_and_the_first_stays_lost(won, left):
    fight = lost({"Physical": 15}).retest("overbid", by="Ann").throw(won)
    fight.do("Settle")
    assert fight.traits("Ann") == left


def test_a_cancelled_overbid_loses_only_the_first_bid():
    fight = lost({"Physical": 15}).retest("overbid")
    fight.do("Cancel", role="defender", name="Ward")
    fight.do("Settle")
    assert fight.traits("Ann") == 14


def test_an_overbid_is_her_situational_retest():
    fight = lost({"Physical": 15}).retest("overbid").throw("defender").retest("situation", "Range")
    assert (fight.outcome, fight.bout.attacker.situations) == (("defender", "throw"), ["Range"])


def test_either_side_overbids_a_static_test_and_neither_a_simple_one():
    for against, won, role in ((3, "defender", "attacker"), (14, "attacker", "defender")):
        fight = duel()
        fight.do("Trial", fighter="Ann", against=against)
        assert fight.throw(won).retest("overbid", role=role).bout.awaits_a_throw
    fight = duel()
    fight.do("Trial", fighter="Ann")
    with ruled("simple test"):
        fight.throw("defender").retest("overbid")
