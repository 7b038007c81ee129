"""Guns: range, ammunition, automatic fire, aim and cover."""

import pytest

from combat.dice.rules.readying import Arm
from combat.dice.rules.state import PRONE
from tests.support.dice_scenes import duel, terms, trio, ware
from tests.support.scenes import ruled

PISTOL, SMG = "Light pistol", "Large SMG"


def armed(*gear, **ann):
    return trio({"gear": gear, **ann})


def shot(fight, title=f"Shoot: {PISTOL}", target="Bea"):
    return fight.offers("Ann", target)[title]


@pytest.mark.parametrize(("yards", "difficulty"), [(2, 4), (3, 6), (21, 8), (40, 8)])
def test_the_edges_of_range(yards, difficulty):
    plan = shot(armed(PISTOL).do("Ready", fighter="Ann", yards=yards))
    assert (plan.target, plan.obstacle) == (difficulty, "")


@pytest.mark.parametrize(
    ("manoeuvre", "pool", "left"),
    [
        ("Shoot", (6, 6), 30),
        ("Burst", (8, 7), 28),
        ("Full automatic", (16, 8), 0),
        ("Strafe", (16, 8), 0),
        ("Multiple shots", (7, 7), 29),
    ],
)
def test_each_way_of_firing_is_one_attack_with_one_bullets_damage(manoeuvre, pool, left):
    fight = armed(SMG).land("Ann", "Bea", manoeuvre, SMG, net=2 if manoeuvre == "Strafe" else 1)
    assert terms(fight.scene.exchange.attack.plan) == pool
    assert (fight.rounds("Ann", SMG), fight.damage_plan.count) == (left, 4)
    assert (fight.footing("Ann").actions, fight.footing("Ann").attacks) == (1, 1)


def test_only_an_automatic_fires_bursts_and_a_rifle_fires_once():
    offers = armed("Rifle").offers("Ann", "Bea")
    assert [title for title in offers if "Rifle" in title] == ["Shoot: Rifle"]


@pytest.mark.parametrize(
    ("manoeuvre", "least"),
    [("Shoot", 1), ("Multiple shots", 2), ("Burst", 3), ("Full automatic", 15)],
)
def test_the_rounds_that_each_needs(manoeuvre, least):
    fight = armed(SMG)
    for left in (least, least - 1):
        fight.footing("Ann").loaded[SMG] = left
        assert bool(shot(fight, f"{manoeuvre}: {SMG}").obstacle) == (left < least)


def test_full_automatic_fire_calls_no_shot():
    fight = armed(SMG).do("Ready", fighter="Ann", called="Head")
    assert fight.land("Ann", "Bea", "Full automatic", SMG).mark.harm == "bashing"


def test_a_strafe_shares_its_successes_and_is_harder_to_dodge():
    fight = (
        armed(SMG).do("Ready", fighter="Ann", others=["Cat"]).attack("Ann", "Bea", "Strafe", SMG)
    )
    assert fight.defences("Cat")["Dodge"].target == 9
    fight.defend().defend(7, "Dodge", 1, nth=1)
    assert [mark.net for mark in fight.scene.exchange.marks] == [4, 2]
    assert fight.damage(4).stage == "damage"
    fight.damage(2, nth=1).do("Confirm")
    assert (fight.wounds("Bea"), fight.wounds("Cat")) == ((2, 0, 0), (1, 0, 0))


def test_a_lone_target_of_a_strafe_takes_half():
    assert armed(SMG).land("Ann", "Bea", "Strafe", SMG, net=7).mark.net == 3


def test_multiple_shots_stop_at_the_guns_rate():
    fight = armed("Heavy pistol").do("Ready", fighter="Ann", rounds=9)
    assert terms(shot(fight, "Multiple shots: Heavy pistol")) == (8, 8)


def test_two_guns_roll_once_and_both_spend_rounds():
    fight = armed(PISTOL, SMG).do("Ready", fighter="Ann", rounds=3)
    assert terms(fight.attack("Ann", "Bea", "Two guns", PISTOL).scene.exchange.attack.plan) == (
        8,
        8,
    )
    assert (fight.rounds("Ann", PISTOL), fight.rounds("Ann", SMG)) == (14, 30)
    with ruled("no second gun"):
        armed(PISTOL).attack("Ann", "Bea", "Two guns", PISTOL)


def test_aim_adds_a_die_a_turn_up_to_perception_and_a_scope_two():
    fight, dice = armed(PISTOL, Perception=2), []
    for _ in range(3):
        dice.append(shot(fight.do("Aim", fighter="Ann", target="Bea").turn_of("Ann")).count)
    assert dice == [7, 8, 8]
    assert shot(fight.do("Ready", fighter="Ann", scope=True)).count == 10
    assert shot(fight, target="Cat").count == 6


def test_defending_spoils_her_aim():
    fight = armed(PISTOL).do("Aim", fighter="Ann", target="Bea").attack("Bea", "Ann")
    assert shot(fight.defend(0, "Dodge").do("Confirm").turn_of("Ann")).count == 6


def test_reloading_a_crossbow_takes_the_whole_turn():
    fight = armed("Crossbow").miss("Ann", "Bea", "Shoot", "Crossbow")
    with ruled("whole turn"):
        fight.do("Reload", fighter="Ann", gear="Crossbow")
    with ruled("empty"):
        fight.turn_of("Ann").attack("Ann", "Bea", "Shoot", "Crossbow")
    fight.do("Reload", fighter="Ann", gear="Crossbow")
    assert (fight.turn, fight.rounds("Ann", "Crossbow")) == ("Bea", 1)
    assert "Ann cannot defend herself" in fight.attack("Bea", "Ann").log()


def test_willpower_reloads_two_guns_and_only_a_chambered_round_is_kept():
    fight = armed(PISTOL, SMG)
    fight.footing("Ann").loaded = {PISTOL: 1, SMG: 0}
    fight.do("Reload", fighter="Ann", gear=PISTOL, second=SMG)
    assert (fight.rounds("Ann", PISTOL), fight.rounds("Ann", SMG)) == (16, 30)
    assert fight["Ann"].body.willpower == 4


@pytest.mark.parametrize(
    ("dots", "specialty", "able"), [(4, 1, True), (3, 1, False), (4, 0, False)]
)
def test_a_heavy_weapon_needs_firearms_four_and_the_specialty(dots, specialty, able):
    has = {"specialties": {"Firearms: Heavy Weapons": specialty}}
    fight = armed(ware(SMG, heavy=True), PISTOL, Firearms=dots, has=has)
    for title in (f"Shoot: {SMG}", f"Two guns: {PISTOL}"):
        assert (not shot(fight, title).obstacle) == able


@pytest.mark.parametrize(
    ("cover", "added"), [("Prone", 1), ("Behind a wall", 2), ("Only her head shows", 3)]
)
def test_cover_hinders_her_own_fire_by_one_less(cover, added):
    assert shot(armed(PISTOL).do("Cover", fighter="Bea", cover=cover)).target == 6 + added
    assert shot(armed(PISTOL).do("Cover", fighter="Ann", cover=cover)).target == 5 + added


def test_lying_prone_is_cover():
    assert shot(armed(PISTOL).do("Mark", fighter="Bea", condition=PRONE)).target == 7


@pytest.mark.parametrize(
    ("called", "difficulty", "dice", "harm"),
    [
        ("Limb", 7, 4, "bashing"),
        ("Hand", 8, 5, "bashing"),
        ("Head", 8, 5, "lethal"),
        ("Heart", 9, 6, "bashing"),
    ],
)
def test_called_shots(called, difficulty, dice, harm):
    fight = (
        armed(PISTOL).do("Ready", fighter="Ann", called=called).land("Ann", "Bea", "Shoot", PISTOL)
    )
    assert fight.scene.exchange.attack.plan.target == difficulty
    assert (fight.damage_plan.count, fight.mark.harm) == (dice, harm)


def test_the_narrator_hands_out_a_gun_for_the_scene():
    fight = duel()
    fight.run(Arm(fighters=[fight["Ann"].id], gear=ware(PISTOL)))
    assert terms(shot(fight)) == (6, 6) and not fight["Ann"].body.gear


def test_a_range_does_not_follow_her_to_a_new_target():
    fight = trio({"gear": [PISTOL]}).do("Face", fighter="Ann", target="Bea")
    assert shot(fight.do("Ready", fighter="Ann", yards=1)).target == 4
    assert shot(fight.do("Face", fighter="Ann", target="Cat"), target="Cat").target == 6
