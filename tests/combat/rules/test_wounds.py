"""Damage, its penalties, healing and Fortitude."""

import pytest

from sheets.vitals.rules import Wounds
from tests.support.scenes import duel, refused, ruled


@pytest.mark.parametrize(
    ("ann", "deed", "wounds"),
    [
        ({}, "Strike", Wounds(bashing=1)),
        ({"Potence": 1}, "Strike", Wounds(lethal=1)),
        ({"Potence": 5}, "Claws or fangs", Wounds(aggravated=2)),
        ({"Potence": 5}, "Shoot", Wounds(lethal=1)),
        ({"Potence": 5}, "Grapple", Wounds()),
    ],
)
def test_what_a_blow_deals(ann, deed, wounds):
    fight = duel(ann)
    fight.hit("Ann", "Bea", deed)
    assert fight["Bea"].body.wounds == wounds


@pytest.mark.parametrize(("kind", "taken"), [("vampire", 2), ("mortal", 5)])
def test_a_vampire_halves_bashing(kind, taken):
    fight = duel({}, {"kind": kind})
    fight.hit("Ann", "Bea", "Strike", levels=5)
    assert fight["Bea"].body.wounds.bashing == taken


@pytest.mark.parametrize(
    ("ann", "total", "risks"),
    [
        ({"lethal": 2}, 7, 1),
        ({"lethal": 3}, 6, 1),
        ({"lethal": 6}, 6, 2),
        ({"lethal": 6, "Fortitude": 1}, 6, 1),
        ({"lethal": 6, "frenzied": True}, 7, 1),
    ],
)
def test_wound_penalties(ann, total, risks):
    fight = duel(ann).attack("Ann", "Bea")
    assert fight.total() == total
    fight.throw("defender").do("Settle")
    assert fight.traits("Ann") == 7 - risks


def test_willpower_ignores_wounds_for_a_turn_even_in_an_open_challenge():
    fight = duel({"lethal": 6, "Physical": 9}).round().attack("Ann", "Bea")
    fight.do("Steel", "Ann", fighter="Ann")
    assert (fight.total(), fight.bout.attacker.risks, fight["Ann"].body.willpower) == (9, 1, 2)
    fight.do("CallOff")
    fight.finish_phase()
    assert fight.round().attack("Ann", "Bea").total() == 8


def test_a_narrator_can_let_willpower_turn_a_tie_that_wounds_lost():
    fight = duel({"lethal": 6, "Physical": 9}).attack("Ann", "Bea").throw("tie")
    fight.do("Steel", fighter="Ann")
    assert fight.outcome == ("attacker", "traits")


@pytest.mark.parametrize(
    ("kind", "down"), [("bashing", "unconscious"), ("lethal", "torpor"), ("aggravated", "death")]
)
def test_past_the_track(kind, down):
    fight = duel({"lethal": 8})
    fight.do("Wound", fighter="Ann", kind=kind)
    assert fight["Ann"].body.down == down


@pytest.mark.parametrize("deed", ["Weapon", "Shoot"])
def test_one_who_is_down_cannot_resist_a_blow_or_a_shot(deed):
    assert duel({}, {"lethal": 8}).attack("Ann", "Bea", deed).outcome == ("attacker", "relented")


def test_a_blood_heals_one_lethal_or_two_bashing_within_her_limit_for_the_turn():
    fight = duel({"generation": 9, "wounds": Wounds(3, 2, 1)}).round()
    for kind in ("bashing", "lethal"):
        fight.do("Heal", "Ann", fighter="Ann", kind=kind)
    assert (fight["Ann"].body.wounds, fight["Ann"].body.blood) == (Wounds(1, 1, 1), 8)
    with ruled("2 blood in a turn"):
        fight.do("Heal", "Ann", fighter="Ann", kind="lethal")
    with ruled("rest"):
        fight.do("Heal", "Ann", fighter="Ann", kind="aggravated")
    fight.finish_phase()
    fight.do("Heal", "Ann", fighter="Ann", kind="lethal")


def test_only_a_narrator_gives_blood_back_and_nought_gives_none():
    fight = duel()
    with refused("a narrator gives"):
        fight.do("Pool", "Ann", fighter="Ann", pool="blood", points=1)
    with refused("Nothing was changed"):
        fight.do("Pool", fighter="Ann", pool="blood", points=0)


def test_mettle_is_one_more_healthy_level_and_heals_like_any():
    fight = duel({}, {"Fortitude": 2})
    fight.hit("Ann", "Bea", levels=2)
    assert (fight["Bea"].body.mettle, fight["Bea"].body.wounds.total) == ("lethal", 1)
    for _ in range(2):
        fight.do("Heal", fighter="Bea", kind="lethal")
    assert (fight["Bea"].body.mettle, fight["Bea"].body.wounds.total) == ("", 0)


def struck(fortitude, deed="Claws or fangs"):
    fight = duel({}, {"Fortitude": fortitude, "Tough": 1, "mettle": "bashing"}).round()
    fight.wait("Bea")
    fight.hit("Ann", "Bea", deed)
    return fight


def soak(fight, power, won, **fields):
    fight.do("Soak", "Bea", blow=fight.scene.blows[0].id, power=power, **fields)
    fight.throw(won).do("Settle")
    return fight["Bea"].body.wounds


@pytest.mark.parametrize(
    ("won", "stamina", "wounds"),
    [
        ("attacker", False, Wounds(lethal=1)),
        ("tie", False, Wounds(aggravated=1)),
        ("tie", True, Wounds(lethal=1)),
        ("defender", True, Wounds(aggravated=1)),
    ],
)
def test_resilience_needs_a_win_or_a_tie_with_stamina_spent(won, stamina, wounds):
    fight = struck(3)
    assert soak(fight, "resilience", won, stamina=stamina) == wounds
    assert ("Tough" in fight["Bea"].body.spent["physical"]) == stamina


def test_resistance_drops_what_resilience_has_turned_and_the_round_waits():
    fight = struck(4)
    with refused("cannot be tried"):
        soak(fight, "resistance", "attacker")
    soak(fight, "resilience", "attacker")
    assert fight.scene.round == 1
    assert soak(fight, "resistance", "attacker") == Wounds()
    assert fight.scene.round == 2


def test_she_may_simply_take_the_blow():
    fight = struck(4)
    fight.do("Take", "Bea", blow=fight.scene.blows[0].id)
    assert fight["Bea"].body.wounds == Wounds(aggravated=1)


@pytest.mark.parametrize(("pay", "left"), [("willpower", (2, 7)), ("physical", (3, 4))])
def test_aegis_voids_the_whole_turns_damage_at_a_permanent_price(pay, left):
    fight = duel({}, {"Fortitude": 5}).add("Cat").add("Dot").round()
    fight.hit("Ann", "Bea", "Weapon", levels=3)
    fight.do("Take", blow=fight.scene.blows[0].id)
    fight.hit("Cat", "Bea")
    fight.do("Aegis", "Bea", blow=fight.scene.blows[0].id, pay=pay)
    fight.hit("Dot", "Bea")
    body = fight["Bea"].body
    assert (body.wounds, body.mettle, fight.scene.blows) == (Wounds(), "", [])
    assert (body.permanent_willpower, body.rating("physical", "Quick")) == left


def test_aegis_is_no_way_out_of_torpor():
    fight = duel({}, {"Fortitude": 5, "down": "torpor"})
    fight.attack("Ann", "Bea").do("Settle")
    with ruled("beyond calling"):
        fight.do("Aegis", "Bea", blow=fight.scene.blows[0].id, pay="willpower")
