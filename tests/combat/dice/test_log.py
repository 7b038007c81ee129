"""The log and refusals, as each viewer reads them."""

import pytest

from tests.support.dice_scenes import duel, trio
from tests.support.scenes import ONLOOKER, refused


def exchange(fight, **fields):
    return fight.attack("Ann", "Bea", **fields).defend(3, "Dodge", 1).damage(4, 1).do("Confirm")


def heard(fight, by, since):
    lines = (fight.viewer(by).reads(fight.scene, event) for event in fight.events[since:])
    return [line for line in lines if line]


@pytest.mark.parametrize("by", ["Cat", ONLOOKER])
def test_others_hear_successes_but_no_dice_soak_or_wounds(by):
    fight = trio()
    since = len(fight.events)
    assert heard(exchange(fight), by, since) == [
        "Ann attacks Bea. Strike.",
        "Bea defends: Dodge.",
        "Ann, Strike: 3 successes.",
        "Bea, Dodge: 1 success.",
        "Ann, Damage: 4 successes.",
        "Ann hits Bea.",
    ]


def test_each_reads_her_own_dice_and_initiative_alone():
    fight = exchange(trio())
    ann, bea = fight.log("Ann"), fight.log("Bea")
    assert (ann.count("Dice "), bea.count("Dice "), fight.log().count("Dice ")) == (2, 2, 4)
    assert "Ann has initiative" in ann and "Ann has initiative" not in bea
    assert "Soak" in bea and "Soak" not in ann


@pytest.mark.parametrize("by", ["Ann", "Bea", ONLOOKER])
def test_only_staff_read_a_secret_roll(by):
    fight = exchange(duel(), secret=True).do("Other", fighter="Ann", what="Signals", secret=True)
    assert not any(word in fight.log(by) for word in ("success", "Dice ", "Signals"))
    assert "in secret" in fight.log() and "Ann hits Bea." in fight.log(by)


def test_a_player_cannot_roll_in_secret():
    assert "3 successes" in exchange(duel(), by="Ann", secret=True).log("Bea")


@pytest.mark.parametrize(("hidden", "seen"), [("Ann", "Bea"), ("Bea", "Ann")])
def test_an_exchange_with_someone_hidden_is_known_only_to_the_two(hidden, seen):
    fight = trio(**{hidden.lower(): {"hidden": True}})
    since = len(fight.events)
    assert heard(exchange(fight), "Cat", since) == []
    assert hidden not in fight.log(seen) and "Someone unseen" in fight.log(seen)
    assert "Someone unseen," not in fight.log(seen)


def test_a_struggle_with_someone_hidden_is_not_heard():
    fight = trio({"hidden": True}).hit("Ann", "Bea", "Hold").turn_of("Bea")
    since = len(fight.events)
    assert heard(fight.do("BreakFree", "Bea", fighter="Bea"), "Cat", since) == []


def test_refusals_do_not_betray_the_hidden():
    fight = duel({"hidden": True})
    with refused("not your turn"):
        fight.do("EndTurn", "Bea")
    for target in ("Ann", "nobody"):
        with refused("not in this scene"):
            fight.turn_of("Bea").attack("Bea", target, by="Bea")


def test_a_refusal_calls_another_by_the_name_that_is_known():
    with refused("A stranger is not yours"):
        duel({"face": ""}).attack("Ann", "Bea", by="Bea")
