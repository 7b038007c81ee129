"""Healing, the physical Disciplines and Willpower."""

import pytest

from combat.dice.rules.blood import healing_plan
from tests.support.dice_scenes import duel, terms
from tests.support.scenes import ruled, stale


def heal(fight, shown=(), **fields):
    return fight.roll("Heal", shown, "Ann", fighter="Ann", kind="lethal", **fields)


def test_healing_with_no_roll_takes_her_turn_and_keeps_to_her_limit():
    fight = heal(heal(duel({"lethal": 3, "generation": 9})))
    assert (fight.wounds("Ann"), fight["Ann"].body.blood) == ((0, 1, 0), 8)
    with ruled("can spend 2 blood"):
        heal(fight)
    with ruled("nothing but heal"):
        fight.attack("Ann", "Bea")


@pytest.mark.parametrize(("face", "left"), [(8, 0), (7, 1)])
def test_to_heal_and_act_she_rolls_at_eight_off_the_ladder_and_pays_either_way(face, left):
    fight = duel({"lethal": 1}).miss("Ann", "Bea")
    with ruled("must roll"):
        heal(fight)
    assert terms(healing_plan(fight.book, fight.scene, fight["Ann"])) == (6, 8)
    heal(fight, [face], acting=True)
    assert (fight.wounds("Ann")[1], fight["Ann"].body.blood) == (left, 9)
    assert fight.footing("Ann").actions == 1


def test_a_house_rule_keeps_the_blood_of_a_failed_healing():
    fight = duel({"lethal": 1}, house_rules={"blood": {"acting": {"wastes_blood": False}}})
    assert heal(fight, acting=True)["Ann"].body.blood == 10


def test_aggravated_damage_does_not_heal_in_a_fight():
    with ruled("rest"):
        duel().do("Wound", fighter="Ann", kind="aggravated").do(
            "Heal", fighter="Ann", kind="aggravated"
        )


def test_blood_raises_an_attribute_for_attack_and_damage():
    fight = duel().do("Raise", "Ann", fighter="Ann", name="Strength").land("Ann", "Bea", "Clinch")
    assert (fight.scene.exchange.attack.plan.count, fight.damage_plan.count) == (7, 4)


def test_celerity_spares_the_difficulty_but_not_the_dice():
    fight, pools = duel({"Celerity": 2}).do("Surge", fighter="Ann", power="Celerity"), []
    for _ in range(4):
        pools.append(terms(fight.offers("Ann", "Bea")["Strike"]))
        fight.do("Other", fighter="Ann")
    assert pools == [(8, 6), (7, 6), (6, 6), (5, 7)] and fight["Ann"].body.blood == 9


@pytest.mark.parametrize(("dots", "attacks"), [(1, 2), (2, 2), (3, 3)])
def test_celerity_buys_attacks(dots, attacks):
    fight = duel({"Celerity": dots}).do("Surge", fighter="Ann", power="Celerity")
    for _ in range(attacks):
        fight.miss("Ann", "Bea")
    with ruled(f"her {attacks} attacks"):
        fight.attack("Ann", "Bea")


def test_celerity_buys_speed():
    assert "3 times her speed" in duel({"Celerity": 2}).do(
        "Surge", fighter="Ann", power="speed"
    ).log("Ann")


def test_what_she_pays_for_lasts_until_her_turn_in_a_later_round():
    fight = duel(bea={"Potence": 2}).do("Surge", fighter="Bea", power="Potence")
    with stale():
        fight.do("Surge", fighter="Bea", power="Potence")
    sure = [
        fight.turn_of(name).offers("Bea", "Ann")["Hold"].certain for name in ("Bea", "Ann", "Bea")
    ]
    assert sure == [2, 2, 0]


def test_blood_turns_potence_into_successes():
    fight = duel({"Potence": 2}).land("Ann", "Bea")
    assert (fight.damage_plan.count, fight.damage_plan.certain) == (5, 0)
    fight.do("Surge", fighter="Ann", power="Potence")
    assert (fight.damage_plan.count, fight.damage_plan.certain) == (3, 2)
    assert fight["Ann"].body.willpower == 5


def test_potence_does_nothing_for_a_bullet():
    fight = duel({"Potence": 2, "gear": ["Rifle"]}).do("Surge", fighter="Ann", power="Potence")
    plan = fight.land("Ann", "Bea", "Shoot", "Rifle").damage_plan
    assert (plan.count, plan.certain) == (8, 0)


def test_blood_makes_fortitude_certain_once_a_turn():
    fight = duel(bea={"Fortitude": 2}).land("Ann", "Bea").damage(3, by="Bea", braced=True)
    assert (fight.mark.soak.plan.count, fight.mark.soak.successes) == (3, 2)
    with ruled("one soak in a turn"):
        fight.do("Confirm").land("Ann", "Bea", overrule="Again").damage(braced=True)


def test_fortitude_that_was_paid_for_stands_when_the_hit_is_rescored():
    fight = duel(bea={"Fortitude": 2}).land("Ann", "Bea").damage(braced=True)
    fight.do("Rescore", net=2, overrule="Miscounted").damage()
    assert (fight.mark.soak.successes, fight["Bea"].body.blood) == (2, 9)


def test_no_blood_is_taken_to_soak_a_disarm():
    with ruled("not soaked"):
        duel({"gear": ["Knife"]}, {"Fortitude": 1}).land("Ann", "Bea", "Disarm", "Knife").damage(
            braced=True
        )


def test_willpower_is_a_success_that_ones_cannot_cancel_once_a_turn():
    fight = duel().do("Will", "Ann", fighter="Ann").attack("Ann", "Bea", faces="1 1 1 1 1 1")
    assert (fight.do("Defend").mark.net, fight["Ann"].body.willpower) == (1, 4)
    assert not fight.do("CallOff").do("Will", fighter="Ann").offers("Ann", "Bea")["Strike"].certain
    with ruled("this turn already"):
        fight.do("Resolve", fighter="Ann")
    assert fight.turn_of("Ann").offers("Ann", "Bea")["Strike"].certain == 1


def test_willpower_ignores_wounds_for_a_turn():
    fight = duel({"lethal": 5, "willpower": 1}).do("Resolve", "Ann", fighter="Ann")
    assert fight.offers("Ann", "Bea")["Strike"].count == 6
    assert fight.turn_of("Ann").offers("Ann", "Bea")["Strike"].count == 4


@pytest.mark.parametrize(("dots", "net"), [(4, 2), (3, 1)])
def test_a_specialty_doubles_tens_from_four_dots(dots, net):
    fight = duel({"Brawl": dots, "has": {"specialties": {"Brawl: Boxing": 1}}})
    fight.do("Ready", fighter="Ann", specialty="Brawl: Boxing").attack("Ann", "Bea")
    assert fight.roll("Defend", [10]).mark.net == net
