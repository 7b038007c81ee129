"""Initiative, turns and the ladder."""

import pytest

from combat.dice.rules.pools import rung
from tests.support.dice_scenes import duel, pair, terms, trio
from tests.support.scenes import refused, ruled


def test_initiative_is_a_die_with_dexterity_wits_and_celerity_less_wounds():
    fight = pair({"Celerity": 2, "lethal": 4}, {"frenzied": True, "lethal": 4})
    fight.roll("Begin", [5, 7])
    assert [fight.footing(name).initiative for name in ("Ann", "Bea")] == [(11, 6), (13, 6)]
    assert fight.turn == "Bea"


def test_a_tie_goes_to_the_higher_rating():
    assert pair(bea={"Wits": 4}).roll("Begin", [5, 4]).order == ["Bea", "Ann"]


@pytest.mark.parametrize(("each_round", "first"), [(False, "Ann"), (True, "Bea")])
def test_initiative_stands_unless_a_house_rule_rolls_it_every_round(each_round, first):
    fight = duel(house_rules={"combat": {"each_round": each_round}}).do("EndTurn")
    fight.roll("EndTurn", [1, 10])
    assert (fight.scene.round, fight.turn) == (2, first)


def test_a_real_die_reorders_a_turn_that_is_untouched():
    assert duel().do("SetInitiative", fighter="Ann", die=1).turn == "Bea"
    assert duel().miss("Ann", "Bea").do("SetInitiative", fighter="Ann", die=1).turn == "Ann"


def test_a_real_die_does_not_give_back_a_turn_spent_healing():
    fight = duel({"lethal": 1}).do("Heal", fighter="Ann", kind="lethal")
    with ruled("nothing but heal"):
        fight.do("SetInitiative", fighter="Bea", die=1).attack("Ann", "Bea")


def test_a_late_arrival_rolls_and_acts_in_this_round():
    fight = duel().add("Cat").turn_of("Cat")
    assert fight.footing("Cat").die and fight.scene.round == 1


def test_the_turn_passes_over_the_fallen_and_those_who_leave():
    fight = trio().do("Wound", fighter="Bea", kind="lethal", levels=8)
    assert fight.do("Leave", fighter="Ann").turn == "Cat"


def test_the_incapacitated_have_a_turn_only_to_heal():
    fight = duel({"lethal": 7, "Potence": 1})
    with ruled("down"):
        fight.attack("Ann", "Bea")
    with ruled("down"):
        fight.do("Surge", fighter="Ann", power="Potence")
    assert fight.do("Heal", fighter="Ann", kind="lethal").wounds("Ann") == (0, 6, 0)


def test_acting_out_of_turn_takes_an_overruling():
    fight = duel()
    with ruled("not Bea's turn"):
        fight.attack("Bea", "Ann")
    with ruled():
        fight.do("GiveTurn", fighter="Bea")
    assert fight.do("GiveTurn", fighter="Bea", overrule="Ann waits").do("EndTurn").turn == "Ann"
    assert fight.scene.round == 1


def test_only_a_narrator_springs_an_ambush():
    with ruled():
        pair().attack("Ann", "Bea", by="Ann")
    assert pair().hit("Ann", "Bea", dealt=2).wounds("Bea") == (1, 0, 0)


def test_each_further_action_costs_a_die_and_a_point_of_difficulty():
    fight = duel()
    for n in range(4):
        assert rung(fight.book, fight.scene, fight["Ann"]) == (n, n)
        assert terms(fight.offers("Ann", "Bea")["Strike"]) == (6 - n, 6 + n)
        fight.do("Other", fighter="Ann", what="Shouts")
    with ruled("difficulty 10"):
        fight.attack("Ann", "Bea")


def test_her_first_action_is_capped_at_nine():
    plan = duel().do("Outnumber", fighter="Ann", enemies=5).offers("Ann", "Bea")["Kick"]
    assert (plan.target, plan.obstacle) == (9, "")


def test_she_has_one_attack_in_a_turn():
    with ruled("her 1 attack"):
        duel({"Celerity": 3}).miss("Ann", "Bea").attack("Ann", "Bea")


def test_wounds_armour_and_want_of_training_tell_on_the_pool():
    fight = duel({"lethal": 2, "Melee": 0, "gear": ["Knife", "Kevlar vest"]})
    offers = fight.offers("Ann", "Bea")
    assert [terms(offers[name]) for name in ("Knife", "Hold")] == [(1, 7), (5, 6)]


def test_another_action_rolls_any_pool():
    fight = duel().roll(
        "Other", [9, 9, 7], fighter="Ann", what="Looks", attribute="Wits", difficulty=8
    )
    assert "Ann, Looks: 2 successes." in fight.log()
    with refused("no Attribute"):
        fight.do("Other", fighter="Ann", attribute="Luck")
    with refused("no Ability"):
        fight.do("Other", fighter="Ann", attribute="Wits", ability="Luck")


def test_an_open_exchange_holds_up_everything_else():
    fight = duel().attack("Ann", "Bea")
    for do in ("End", "Leave", "Other", "Begin", "Hazard"):
        with refused("exchange"):
            fight.do(do, fighter="Ann", cause="Fire")
    assert fight.do("CallOff").do("End").scene.over
