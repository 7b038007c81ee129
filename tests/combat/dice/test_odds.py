"""The odds that are shown, against every throw of the dice."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

import pytest

from chronicle.dice.rules import read
from tests.support.dice_scenes import duel


@cache
def throws(dice):
    """Each multiset of faces, with the number of throws that show it."""
    return [
        (faces, factorial(dice) // prod(map(factorial, Counter(faces).values())))
        for faces in combinations_with_replacement(range(1, 11), dice)
    ]


def check(plan):
    ways, options = Counter(), {"certain": plan.certain, "ones_count": plan.ones_count}
    for faces, weight in throws(plan.count):
        result = read(faces, plan.target, specialty=bool(plan.specialty), **options)
        ways["botch" if result.botch else result.successes] += Fraction(weight, 10**plan.count)
    odds = plan.odds
    shown = {"botch": odds.botch, 0: odds.failure, **dict(enumerate(odds.exactly, 1))}
    assert {key: chance for key, chance in shown.items() if chance} == ways


@pytest.mark.parametrize("dice", range(1, 7))
@pytest.mark.parametrize("will", [False, True])
@pytest.mark.parametrize("specialty", ["", "Brawl: Boxing"])
def test_attack_and_defence(dice, will, specialty):
    boxer = {"Dexterity": 2, "Brawl": 4, "has": {"specialties": {"Brawl: Boxing": 1}}}
    fight = duel(boxer, boxer)
    for name in ("Ann", "Bea"):
        fight.do("Will", fighter=name, on=will).do("Ready", fighter=name, specialty=specialty)
        fight[name].body.raised["Dexterity"] = dice - 6
    fight.attack("Ann", "Bea", "Kick")
    for plan in (fight.scene.exchange.attack.plan, fight.defences("Bea")["Block"]):
        assert (plan.count, plan.certain, plan.specialty) == (dice, will, specialty)
        check(plan)


@pytest.mark.parametrize("dice", range(1, 6))
@pytest.mark.parametrize("paid", [False, True])
def test_damage_and_soak(dice, paid):
    fight = duel({"Strength": dice, "Brawl": 0, "Potence": 1}, {"Stamina": dice, "Fortitude": 1})
    if paid:
        fight.do("Surge", fighter="Ann", power="Potence")
    hold = fight.offers("Ann", "Bea")["Hold"]
    damage, soak, _ = fight.land("Ann", "Bea").to_roll(braced=paid)
    for plan in (hold, damage.plan, soak.plan):
        assert (plan.count, plan.certain) == (dice + (not paid), paid)
        check(plan)


def test_a_soak_with_no_dice():
    fight = duel({"Protean": 2}).land("Ann", "Bea", "Claw")
    assert fight.soak_plan.count == 0
    check(fight.soak_plan)
