"""The worked cases that the rules were agreed on."""

import pytest

from combat.dice.rules.actions import other_plan
from combat.dice.rules.results import in_words
from tests.support.dice_scenes import DiceFight, duel, pair, terms, trio
from tests.support.scenes import ruled


def test_the_ladder_runs_across_the_top_of_the_round():
    fight = pair({"Brawl": 4}, {"Celerity": 0}).begin()
    assert terms(fight.offers("Ann", "Bea")["Strike"]) == (7, 6)
    fight.miss("Ann", "Bea").turn_of("Bea").attack("Bea", "Ann")
    assert terms(fight.defences("Ann")["Dodge"]) == (5, 7)
    fight.defend(0, "Dodge").do("Confirm").roll("Begin", [1, 10], overrule="She is quicker now")
    assert (fight.scene.round, fight.turn) == (2, "Bea")
    assert terms(fight.attack("Bea", "Ann").defences("Ann")["Dodge"]) == (4, 8)
    fight.defend(0, "Dodge").do("Confirm").turn_of("Ann")
    assert terms(fight.offers("Ann", "Bea")["Strike"]) == (7, 6)


def test_a_second_action_against_gunfire_with_two_enemies_on_her_is_refused():
    fight = trio(cat={"gear": ["Light pistol"]}).miss("Ann", "Bea")
    fight.turn_of("Bea").miss("Bea", "Ann").turn_of("Cat")
    fight.attack("Cat", "Ann", "Shoot", "Light pistol")
    assert sorted(part.amount for part in fight.defences("Ann")["Dodge"].difficulty) == [1, 1, 2, 6]
    with ruled("difficulty 10"):
        fight.defend(0, "Dodge", by="Ann")


def test_full_defence_with_four_dice_against_five_blows():
    fight = duel({"Athletics": 1}).do("FullDefence", fighter="Ann")
    for dice in (4, 3, 2, 1):
        fight.attack("Bea", "Ann", overrule="A flurry")
        assert terms(fight.defences("Ann")["Dodge"]) == (dice, 6)
        fight.defend(0, "Dodge").do("Confirm")
    with ruled("no dice left"):
        fight.attack("Bea", "Ann", overrule="A flurry").defend(0, "Dodge")


@pytest.mark.parametrize(("enemies", "added"), [(6, 4), (2, 1)])
def test_being_outnumbered(enemies, added):
    fight = DiceFight().add("Ann").do("AddExtras", who=f"{enemies} guards")
    for n in range(1, enemies + 1):
        fight.miss(f"Guard {n}", "Ann")
    assert other_plan(fight.book, fight.scene, fight["Ann"], ("Wits", ""), 4).target == 4 + added


def test_a_knife_against_a_dodge():
    def stab(dodged):
        fight = duel({"gear": ["Knife"]}).attack("Ann", "Bea", "Weapon", "Knife")
        return fight.defend(4, "Dodge", dodged)

    assert stab(1).damage_plan.count == 6
    assert in_words(stab(4).mark) == "A miss."


@pytest.mark.parametrize(("dealt", "left"), [(6, 0), (5, 1)])
def test_kevlar_is_destroyed_by_six(dealt, left):
    fight = duel({"gear": ["Rifle"]}, {"gear": ["Kevlar vest"]})
    fight.hit("Ann", "Bea", "Shoot", "Rifle", dealt=dealt)
    assert len(fight["Bea"].body.gear) == left


def test_a_pistol_at_four_ranges():
    fight = duel({"gear": ["Light pistol"]})
    for yards, difficulty in ((1, 4), (20, 6), (35, 8)):
        fight.do("Ready", fighter="Ann", yards=yards)
        assert fight.offers("Ann", "Bea")["Shoot: Light pistol"].target == difficulty
    with ruled("Out of range"):
        fight.do("Ready", fighter="Ann", yards=41).attack("Ann", "Bea", "Shoot", "Light pistol")


def test_a_tie_leaves_her_held():
    fight = duel().hit("Ann", "Bea", "Hold").turn_of("Bea")
    fight.do("BreakFree", fighter="Bea", faces="9 9 2 2 2 2", their_faces="9 9 2 2 2 2")
    assert fight.scene.grips


def test_a_bite_with_no_hold_is_refused():
    with ruled("only as the next action"):
        duel().attack("Ann", "Bea", "Bite")


def test_a_vampire_shot_for_seven_who_soaks_two():
    fight = duel({"gear": ["Rifle"]}).hit("Ann", "Bea", "Shoot", "Rifle", dealt=7, soaked=2)
    assert fight.wounds("Bea") == (2, 0, 0)
