"""Damage, soak, armour, hazards, and the weapons that need a living body."""

import pytest

from combat.dice.rules.gear import armour_on
from combat.dice.rules.results import in_words
from tests.support.dice_scenes import duel, pair, terms
from tests.support.scenes import refused, ruled

MEANS = {"bashing": ("Strike",), "lethal": ("Weapon", "Knife"), "aggravated": ("Claw",)}


@pytest.mark.parametrize(
    ("manoeuvre", "difficulty", "dice"),
    [("Strike", 6, 3), ("Kick", 7, 4), ("Tackle", 7, 4), ("Sweep", 7, 3)],
)
def test_unarmed_manoeuvres(manoeuvre, difficulty, dice):
    fight = duel().land("Ann", "Bea", manoeuvre)
    assert (fight.scene.exchange.attack.plan.target, fight.damage_plan.count) == (difficulty, dice)


@pytest.mark.parametrize(("position", "dice"), [("Flank", 7), ("Rear", 8)])
def test_position_adds_dice(position, dice):
    assert (
        duel().do("Ready", fighter="Ann", position=position).offers("Ann", "Bea")["Strike"].count
        == dice
    )


def test_damage_is_never_below_one_die():
    assert pair({"lethal": 6}).land("Ann", "Bea").damage_plan.count == 1


def test_ones_cancel_nothing_in_damage_or_soak():
    fight = duel().land("Ann", "Bea").do("RollDamage", faces="9 9 1", their_faces="1 1 1")
    assert (fight.mark.damage.successes, fight.mark.soak.botch) == (2, False)


@pytest.mark.parametrize(
    ("kind", "harm", "dice", "levels"),
    [
        ("vampire", "bashing", 6, 1),
        ("vampire", "lethal", 6, 3),
        ("vampire", "aggravated", 3, 3),
        ("mortal", "bashing", 4, 3),
        ("mortal", "lethal", 1, 3),
        ("mortal", "aggravated", 1, 3),
    ],
)
def test_soak_by_kind_and_creature_ignores_wounds(kind, harm, dice, levels):
    bea = {
        "kind": kind,
        "Fortitude": 2 * (kind == "vampire"),
        "gear": ["Reinforced clothes"],
        "lethal": 3,
    }
    fight = duel({"Protean": 2, "gear": ["Knife"]}, bea).land("Ann", "Bea", *MEANS[harm])
    assert terms(fight.soak_plan) == (dice, 6)
    assert in_words(fight.damage(3).mark).startswith(f"A hit: {levels} level")
    assert fight.mark.harm == harm


def test_bullets_are_lethal_to_the_living():
    fight = duel({"gear": ["Rifle"]}, {"kind": "mortal"}).hit(
        "Ann", "Bea", "Shoot", "Rifle", dealt=3
    )
    assert fight.wounds("Bea") == (0, 3, 0)


def test_armour_soaks_the_attack_that_destroys_it_and_a_spare_is_not_yet_on():
    fight = duel({"gear": ["Rifle"]}, {"gear": ["Reinforced clothes", "Kevlar vest"]})
    fight.hit("Ann", "Bea", "Shoot", "Rifle", dealt=6, soaked=6)
    assert fight.wounds("Bea") == (0, 0, 0) and not armour_on(fight.scene, fight["Bea"])
    with refused("the narrator says"):
        fight.do("Wear", "Bea", fighter="Bea", gear="Reinforced clothes")
    fight.do("Wear", fighter="Bea", gear="Reinforced clothes")
    assert armour_on(fight.scene, fight["Bea"]).armour == 1


@pytest.mark.parametrize(("harm", "down"), [("lethal", "torpor"), ("aggravated", "death")])
def test_past_the_track_she_falls_only_when_it_is_confirmed(harm, down):
    fight = duel({"Protean": 2, "gear": ["Knife"]}, {"lethal": 7}).land("Ann", "Bea", *MEANS[harm])
    assert not fight.damage(1)["Bea"].body.down
    assert fight.do("Confirm")["Bea"].body.down == down
    assert ("unless a storyteller spares her" in fight.log("Bea")) == (down == "death")


def test_fire_is_automatic_and_only_fortitude_soaks_it():
    fight = duel(bea={"Fortitude": 2, "gear": ["Reinforced clothes"]})
    fight.do("Hazard", fighter="Bea", cause="A blaze", amount=3, soak_at=8)
    assert terms(fight.soak_plan) == (2, 8)
    with ruled("fire or the sun"):
        fight.damage(braced=True)
    assert fight.damage(soaked=1).do("Confirm").wounds("Bea") == (0, 0, 2)
    assert fight["Bea"].body.gear


def test_a_fall_rolls_its_dice():
    fight = duel().do("Hazard", fighter="Bea", cause="A fall", harm="lethal", amount=5)
    assert fight.damage(5, 1, by="Bea").do("Confirm").wounds("Bea") == (0, 4, 0)


@pytest.mark.parametrize("kind", ["vampire", "ghoul", "mortal"])
@pytest.mark.parametrize("name", ["Strangle", "Pepper spray", "Tear gas", "Stun gun"])
def test_some_weapons_work_only_on_the_living(name, kind):
    fight = duel({"gear": [name]}, {"kind": kind}).hit("Ann", "Bea", name, name, dealt=2)
    assert bool(any(fight.wounds("Bea")) or fight["Bea"].conditions) == (kind != "vampire")
