"""The worked cases that the rules were agreed on."""

import pytest

from tests.support.scenes import Fight, duel, ruled


@pytest.fixture
def fight():
    fight = Fight().add("Remy", Mental=11, Thaumaturgy=1).add("Stephan", Physical=9, Celerity=4)
    fight.add("Molikroth", Social=8, Physical=10, Celerity=2, Ambidextrous=1, Presence=2)
    fight.round(
        Remy="Thaumaturgy",
        Stephan={"deed": "Weapon", "celerity": True},
        Molikroth={"deed": "Presence", "celerity": True, "off_hand": True},
    )
    fight.pre_empt("Molikroth", "Remy", by="Molikroth")
    fight.pre_empt("Stephan", "Molikroth", by="Stephan")
    return fight


@pytest.fixture
def five_retests():
    fight = duel({"Melee": 1}).attack("Ann", "Bea").throw("defender")
    for source in ("ability", "merit", "item", "ritual"):
        fight.retest(source, f"Her {source}").throw("defender")
    return fight.retest("situation", "Darkness").throw("defender").retest("situation", "Range")


def test_the_main_phase_is_stephan_molikroth_remy_all_on_eleven(fight):
    assert fight.order == [("Stephan", 11), ("Molikroth", 11), ("Remy", 11)]
    assert fight.now == ["Stephan"]


def test_the_extra_phases(fight):
    phases = []
    for _ in range(3):
        fight.finish_phase()
        phases.append((fight.scene.phase, fight.order))
    assert phases == [
        ("swiftness", [("Molikroth", 10), ("Stephan", 9)]),
        ("legerity", [("Stephan", 9)]),
        ("offhand", [("Molikroth", 10)]),
    ]


def test_molikroth_felled_does_not_act_and_remy_does(fight):
    fight.hit("Stephan", "Molikroth", levels=8)
    assert fight.order == [("Remy", 11)]
    fight.attack("Remy", "Stephan", by="Remy")


def test_molikroth_cannot_pre_empt_stephans_pre_emption(fight):
    with ruled("higher Celerity"):
        fight.pre_empt("Molikroth", "Stephan", by="Molikroth")


def test_eight_mental_three_steps_and_a_shot_is_six_on_a_tie():
    fight = duel({"Mental": 8}).round(Ann={"deed": "Shoot", "steps": 3})
    assert fight.attack("Ann", "Bea").total() == 6


def test_a_total_counts_permanent_levels_one_merit_and_a_weapon():
    fight = duel({"Physical": 9, "Brawl": 3, "spent": {"abilities": {"Brawl": 2}}})
    fight.attack("Ann", "Bea", "Strike")
    for label, amount, source in (("Huge", 2, "merit"), ("Lucky", 1, "merit"), ("Cosh", 2, "item")):
        fight.do("AddBonus", role="attacker", label=label, amount=amount, source=source)
    assert fight.total() == 16


def test_on_twelve_against_twelve_the_defender_wins_and_loses_a_trait():
    fight = duel({"Physical": 12}, {"Physical": 12}).attack("Ann", "Bea").throw("tie")
    assert fight.outcome == ("defender", "even")
    fight.do("Settle")
    assert (fight.traits("Ann"), fight.traits("Bea")) == (11, 11)


def test_four_retests_then_darkness_then_range_is_five_and_a_trait(five_retests):
    assert len(five_retests.bout.attacker.retests) == 5
    assert five_retests.total() == 7 + 1 + 1


def test_then_willpower_is_never_six(five_retests):
    with ruled("never six"):
        five_retests.retest("willpower")


def test_twenty_cannot_overbid_nine_with_puissance_unless_she_wins_ties_too():
    strong = {"Physical": 9, "Potence": 5}
    fight = duel({"Physical": 20}, strong).attack("Ann", "Bea").throw("defender")
    with ruled("wins ties"):
        fight.retest("overbid")
    fight = duel({"Physical": 20, "Potence": 5}, strong).attack("Ann", "Bea").throw("defender")
    assert fight.retest("overbid").bout.awaits_a_throw
