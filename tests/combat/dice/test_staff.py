"""Real dice, changing a result, stale commands, and who may act for whom."""

import pytest

from combat.dice.rules.state import PRONE
from tests.support.dice_scenes import DiceFight, duel
from tests.support.scenes import NARRATOR, refused, ruled, stale


def test_staff_enter_real_dice_for_every_roll_of_an_exchange():
    fight = duel().attack("Ann", "Bea", faces="0 9 8 7 1 2")
    fight.do("Defend", defence="Dodge", faces="6 2 2 2 2 2")
    fight.do("RollDamage", faces="6 6 6 6", their_faces="2 2 2").do("Confirm")
    assert fight.wounds("Bea") == (2, 0, 0)
    assert not any(chance.drawn for _, _, chance in fight.history[-4:])


@pytest.mark.parametrize(
    ("typed", "by", "words"),
    [
        ("9 9", NARRATOR, "6 dice, and you gave 2"),
        ("9 x", NARRATOR, "not a face"),
        ("9 9 9 9 9 9", "Ann", "Only a"),
    ],
)
def test_real_dice_are_checked(typed, by, words):
    with refused(words):
        duel().attack("Ann", "Bea", by=by, faces=typed)


def test_the_narrator_turns_a_miss_into_a_hit_with_a_reason():
    fight = duel().land("Ann", "Bea", net=0)
    with ruled():
        fight.do("Rescore", net=3)
    assert fight.do("Rescore", net=3, overrule="Luck").damage_plan.count == 5
    assert fight.damage(4).do("Rescore", net=0, overrule="No").do("Confirm").wounds("Bea") == (
        0,
        0,
        0,
    )


def test_the_narrator_changes_what_a_hit_does_before_it_applies():
    fight = duel().land("Ann", "Bea").damage(3)
    fight.do("Amend", levels=2, harm="lethal", effects=["falls"], overrule="A railing").do(
        "Confirm"
    )
    assert (fight.wounds("Bea"), fight["Bea"].conditions) == ((0, 2, 0), [PRONE])
    assert "A railing" in fight.log() and "A railing" not in fight.log("Bea")


def test_calling_it_off_applies_nothing():
    assert duel().land("Ann", "Bea").damage(3).do("CallOff").wounds("Bea") == (0, 0, 0)


def test_each_step_of_an_exchange_is_stale_the_second_time():
    fight = duel()
    attack = {"fighter": "Ann", "target": "Bea", "manoeuvre": "Strike", "faces": "9 2 2 2 2 2"}
    steps = {"Attack": attack, "Defend": {}, "RollDamage": {}, "Confirm": {}, "EndTurn": {}}
    for do, fields in steps.items():
        fight.do(do, **fields)
        with stale():
            fight.run(fight.history[-1][0])


def test_a_confirmation_is_stale_once_the_result_has_changed():
    fight = duel().land("Ann", "Bea").damage(3)
    stamps = fight.stamps("Confirm")
    with stale():
        fight.do("Amend", levels=5, overrule="Worse").do("Confirm", **stamps)


def test_each_player_takes_her_own_part_and_the_narrator_confirms():
    fight = duel()
    with refused("not yours"):
        fight.attack("Ann", "Bea", by="Bea")
    with refused("not yours"):
        fight.attack("Ann", "Bea", by="Ann").defend(1, by="Ann")
    with refused("for the defender"):
        fight.defend(1, by="Bea").damage(by="Ann")
    with refused("Only a narrator"):
        fight.damage(by="Bea").do("Confirm", "Bea")
    with refused("not your turn"):
        fight.do("Confirm").do("EndTurn", "Bea")


def test_a_player_rolls_her_own_damage_against_an_extra():
    fight = DiceFight().add("Ann").do("AddExtras", who="a guard").begin().land("Ann", "Guard")
    assert fight.damage(2, by="Ann").mark.levels == 2


def test_a_player_cannot_overrule_or_take_cover_out_of_turn():
    with ruled():
        duel().attack("Bea", "Ann", by="Bea", overrule="Please")
    with refused("own turn"):
        duel().do("Cover", "Bea", fighter="Bea", cover="Prone")
