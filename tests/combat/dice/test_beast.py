"""Frenzy and Rötschreck."""

import pytest

from combat.dice.rules.beast import virtue_test
from tests.support.dice_scenes import HIT, MISS, duel, trio
from tests.support.scenes import refused, ruled

MOLOTOV = "Molotov cocktail"


def provoked(cause="A torch", **ann):
    return duel(ann).do("Provoke", fighter="Ann", cause=cause)


def resist(fight, *shown, **fields):
    return fight.roll("Resist", shown, dread=fight.scene.dreads[0].id, **fields)


def dreads(fight):
    return {str(fight.scene.fighter(each.fighter)): each.level for each in fight.scene.dreads}


def test_fire_frightens_every_kindred_the_thrower_too_and_being_burned_is_worse():
    fight = trio({"gear": [MOLOTOV]}, cat={"kind": "mortal"}).land(
        "Ann", "Bea", "Set alight", MOLOTOV
    )
    assert dreads(fight) == {"Ann": 5, "Bea": 5}
    assert dreads(fight.damage().do("Confirm")) == {"Ann": 5, "Bea": 7}
    assert fight.wounds("Bea") == (0, 0, 2)


def test_a_molotov_is_thrown_once_and_a_flare_pistol_is_fired():
    fight = duel({"gear": [MOLOTOV, "Flare pistol"], "Athletics": 1, "Firearms": 4})
    offers = fight.offers("Ann", "Bea")
    assert offers["Set alight: Flare pistol"].count - offers[f"Set alight: {MOLOTOV}"].count == 3
    fight.attack("Ann", "Bea", "Set alight", MOLOTOV)
    assert [each.name for each in fight["Ann"].body.gear] == ["Flare pistol"]


def test_she_rolls_before_she_acts_unless_she_is_spared():
    fight = provoked()
    with ruled("first roll"):
        fight.attack("Ann", "Bea")
    fight.do("Spare", dread=fight.scene.dreads[0].id).attack("Ann", "Bea")


def test_each_success_buys_a_turn_until_five_master_it():
    fight = resist(provoked(), HIT, HIT)
    with ruled("more time"):
        resist(fight.turn_of("Ann").miss("Ann", "Bea"))
    with ruled("first roll"):
        fight.turn_of("Ann").attack("Ann", "Bea")
    assert not dreads(resist(fight, HIT, HIT, HIT)) and not fight["Ann"].body.frenzied


@pytest.mark.parametrize(("face", "prolonged"), [(MISS, False), (1, True)])
def test_a_failure_takes_her_and_a_botch_outlasts_the_scene(face, prolonged):
    fight = resist(provoked(), face)
    assert fight["Ann"].body.fleeing
    assert fight.do("End")["Ann"].body.frenzied == prolonged


def test_in_rotschreck_she_only_flees_unless_she_steers():
    fight = resist(provoked())
    with ruled("only flees"):
        fight.attack("Ann", "Bea")
    fight.do("Resolve", "Ann", fighter="Ann", steer=True).hit("Ann", "Bea", "Clinch")
    with ruled("only flees"):
        fight.turn_of("Ann").do("Crush", fighter="Ann")


def test_frenzy_ignores_wounds_and_only_attacks():
    fight = provoked("Taunts", lethal=5)
    fight.do("GiveIn", "Ann", dread=fight.scene.dreads[0].id)
    assert fight.offers("Ann", "Bea")["Strike"].count == 6
    with ruled("only attacks"):
        fight.do("FullDefence", fighter="Ann")
    fight.do("Calm", fighter="Ann").do("FullDefence", fighter="Ann")


def test_a_brujah_is_quicker_to_rage():
    fight = provoked("Taunts", clan="Brujah")
    test = virtue_test(fight.book, fight.scene, fight.scene.dreads[0])
    assert (test.virtue, test.plan.target) == ("Self-Control", 6)


def test_blood_provokes_only_the_hungry():
    assert dreads(duel({"blood": 3}).do("Provoke", cause="Smell of blood")) == {"Ann": 3}
    with refused("only the hungry"):
        provoked("Smell of blood")


def test_a_secret_roll_does_not_tell_her_how_long_she_has():
    assert "2 turns" not in resist(provoked(), HIT, HIT, secret=True).log("Ann")


def test_a_player_cannot_end_her_turn_to_escape_the_roll():
    with refused("first roll"):
        provoked().do("EndTurn", "Ann")


@pytest.mark.parametrize("roll", [True, False])
def test_the_narrator_rolls_for_everyone_or_excuses_them(roll):
    fight = duel().do("Provoke", cause="A torch")
    fight.source = lambda sides: MISS - 1
    fight.do("ForAll", dread=fight.scene.dreads[0].id, roll=roll)
    assert not fight.scene.dreads
    assert [fight[name].body.frenzied for name in ("Ann", "Bea")] == [roll, roll]


def test_burning_rounds_need_a_gun_and_use_its_range_and_its_clip():
    shells, title = "Dragon's breath shells", "Set alight: Dragon's breath shells"
    assert "needs a gun" in duel({"gear": [shells]}).offers("Ann", "Bea")[title].obstacle
    fight = duel({"gear": [shells, "Shotgun"]}).do("Ready", fighter="Ann", yards=1)
    assert fight.offers("Ann", "Bea")[title].target == 4
    fight.attack("Ann", "Bea", "Set alight", shells)
    assert (fight.rounds("Ann", "Shotgun"), fight.defences("Bea")["Dodge"].target) == (5, 8)
