"""Bids, totals, ties and what is lost."""

import pytest

from combat.live.rules.state import LiveScene
from tests.support.scenes import duel, refused, ruled


def bonus(fight, label, amount, source="item", **fields):
    fight.do("AddBonus", role="attacker", label=label, amount=amount, source=source, **fields)


def test_the_loser_forfeits_the_trait_that_she_bid():
    fight = duel({"Brawny": 1}).attack("Ann", "Bea")
    fight.do("Stance", "Ann", role="attacker", bid="Brawny", ability="Melee")
    fight.throw("defender").do("Accept", "Ann", role="attacker")
    assert (fight["Ann"].body.spent, fight["Bea"].body.spent) == ({"physical": {"Brawny": 1}}, {})


def test_she_bids_only_what_she_has():
    with refused("no Brawny"):
        duel().attack("Ann", "Bea").do("Stance", role="attacker", bid="Brawny")
    with ruled("too few Physical"):
        duel({"Physical": 0}).attack("Ann", "Bea")
    assert duel({}, {"Physical": 0}).attack("Ann", "Bea").outcome == ("attacker", "relented")


def test_relenting_loses_at_no_cost_and_only_before_the_throw():
    fight = duel().attack("Ann", "Bea")
    fight.do("Relent", "Bea", role="defender")
    fight.do("Settle")
    assert (fight.traits("Bea"), fight["Bea"].body.wounds.lethal) == (7, 1)
    with ruled("too late"):
        fight.attack("Ann", "Bea").throw("attacker").do("Relent", role="defender")


@pytest.mark.parametrize(
    ("source", "total"),
    [("merit", 9), ("fetish", 9), ("body", 10), ("item", 10), ("specialisation", 10)],
)
def test_only_one_merit_and_one_fetish_count(source, total):
    fight = duel().attack("Ann", "Bea")
    bonus(fight, "Lesser", 1, source)
    bonus(fight, "Greater", 2, source)
    assert fight.total() == total


def test_a_bonus_named_again_is_replaced():
    fight = duel().attack("Ann", "Bea")
    bonus(fight, "Axe", 3)
    bonus(fight, "axe", 1)
    assert fight.total() == 8


def test_bonuses_stop_at_twice_her_generations_limit_and_penalties_at_nothing():
    fight = duel({"generation": 13}).attack("Ann", "Bea")
    bonus(fight, "Axe", 20)
    assert fight.total() == 20
    bonus(fight, "Axe", -20)
    assert fight.total() == 0


def test_the_defender_resists_with_her_best_fitting_ability():
    fight = duel({}, {"Dodge": 1, "Melee": 3, "Brawl": 5}).attack("Ann", "Bea")
    assert fight.total("defender") == 10
    with ruled("another Ability"):
        fight.do("Stance", "Bea", role="defender", ability="Brawl")


def test_the_higher_total_wins_a_tie_and_she_may_declare_less():
    fight = duel({"Physical": 9})
    assert fight.attack("Ann", "Bea").throw("tie").outcome == ("attacker", "traits")
    fight = duel({"Physical": 9}).attack("Ann", "Bea")
    fight.do("Stance", "Ann", role="attacker", ability="Melee", under=3)
    assert fight.throw("tie").outcome == ("defender", "traits")


def test_a_forgotten_bonus_turns_a_tie_but_only_by_the_narrators_hand():
    fight = duel({}, {"Physical": 8}).attack("Ann", "Bea").throw("tie")
    with refused("Ask the narrator"):
        bonus(fight, "Axe", 2, by="Ann")
    bonus(fight, "Axe", 2)
    assert fight.outcome == ("attacker", "traits")


@pytest.mark.parametrize(
    ("ann", "bea", "deed", "outcome"),
    [
        ({"Potence": 5}, {}, "Weapon", ("attacker", "power")),
        ({"Potence": 5}, {"Potence": 5}, "Weapon", ("defender", "traits")),
        ({"Potence": 5}, {}, "Shoot", ("defender", "traits")),
        ({"Celerity": 5}, {}, "Weapon", ("defender", "traits")),
        ({"Fortitude": 5}, {}, "Weapon", ("defender", "traits")),
        ({}, {"lethal": 6}, "Weapon", ("attacker", "power")),
        ({}, {"lethal": 6, "Potence": 5}, "Weapon", ("defender", "traits")),
    ],
)
def test_who_wins_and_loses_ties_with_no_declaration(ann, bea, deed, outcome):
    fight = duel(ann, {"Physical": 12, "Mental": 12} | bea)
    assert fight.attack("Ann", "Bea", deed).throw("tie").outcome == outcome


def test_a_trait_raised_with_blood_counts_and_is_the_first_to_go():
    fight = duel()
    fight.do("Raise", "Ann", fighter="Ann", name="Physical")
    assert (fight.attack("Ann", "Bea").total(), fight["Ann"].body.blood) == (8, 9)
    fight.throw("defender").do("Settle")
    assert (fight.traits("Ann"), fight["Ann"].body.spent) == (7, {})


def test_intensity_is_a_bid_that_cannot_be_lost():
    fight = duel({"Potence": 4})
    fight.miss("Ann", "Bea")
    assert fight.traits("Ann") == 7


def test_low_humanity_counts_only_in_social_dealings_with_a_mortal():
    for kind, deed, total in [
        ("mortal", "social", 5),
        ("mortal", "mental", 7),
        ("ghoul", "social", 7),
    ]:
        assert (
            duel({"with_mortals": -2}, {"kind": kind}).attack("Ann", "Bea", deed).total() == total
        )


def test_a_power_spends_four_traits_unless_it_says_otherwise():
    fight = duel({"Mental": 12}, spending={"Cauldron": 6})
    spend = {"fighter": "Ann", "category": "mental"}
    with ruled("at most 4"):
        fight.do("SpendTraits", power="Possession", count=5, **spend)
    fight.do("SpendTraits", power="Possession", count=4, **spend)
    fight.do("SpendTraits", power="cauldron", count=6, **spend)
    with refused("does not have 3"):
        fight.do("SpendTraits", power="Possession", count=3, **spend)


def test_willpower_renews_each_category_once_a_session():
    fight = duel()
    fight.miss("Ann", "Bea")
    fight.do("Renew", "Ann", fighter="Ann", category="physical")
    assert (fight.traits("Ann"), fight["Ann"].body.willpower) == (7, 2)
    fight.miss("Ann", "Bea")
    with ruled("this session"):
        fight.do("Renew", "Ann", fighter="Ann", category="physical")


def test_prowess_renews_only_traits_of_strength():
    fight = duel({"Potence": 1, "Brawny": 2, "spent": {"physical": {"Brawny": 2, "Quick": 1}}})
    fight.do("Prowess", "Ann", fighter="Ann")
    assert fight["Ann"].body.spent == {"physical": {"Quick": 1}}


def test_a_failed_social_challenge_waits_five_minutes_even_in_another_scene():
    fight = duel()
    fight.miss("Ann", "Bea", "Intimidate")
    later = duel()
    later.scene.recall(LiveScene.model_validate_json(fight.scene.model_dump_json()))
    later.seconds = 299
    with ruled("5 minutes"):
        later.attack("Ann", "Bea", "Intimidate")
    later.seconds = 300
    later.attack("Ann", "Bea", "Intimidate")


@pytest.mark.parametrize("deed", ["Weapon", "Shoot"])
def test_a_blow_or_a_shot_that_misses_can_be_tried_again_at_once(deed):
    fight = duel()
    fight.miss("Ann", "Bea", deed)
    fight.attack("Ann", "Bea", deed)


@pytest.mark.parametrize(("against", "winner"), [(6, "attacker"), (7, "defender"), (8, "defender")])
def test_a_static_tie_goes_by_the_narrators_number(against, winner):
    fight = duel()
    fight.do("Trial", fighter="Ann", against=against)
    assert fight.throw("tie").outcome[0] == winner
    fight.do("Settle")
    assert fight.traits("Ann") == 7 - (winner == "defender")


@pytest.mark.parametrize(("won", "result"), [("tie", "passes"), ("defender", "fails")])
def test_a_simple_test_passes_on_a_tie_and_risks_nothing(won, result):
    fight = duel({"lethal": 6})
    fight.do("Trial", fighter="Ann")
    fight.throw(won).do("Settle")
    assert f"Ann {result} the test." in fight.log()
    assert fight.traits("Ann") == 7
