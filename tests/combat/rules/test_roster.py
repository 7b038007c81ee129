"""Extras, arrivals and departures."""

import pytest

from combat.tracker.rules import extras
from combat.tracker.rules.roster import Enter
from combat.tracker.rules.state import Body, Identity
from tests.support.scenes import ONLOOKER, Fight, duel, refused, ruled


def names(fight):
    return [str(each) for each in fight.scene.fighters]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("four guards", (4, "Guard")),
        ("3 policemen", (3, "Policeman")),
        ("A dozen wolves", (12, "Wolf")),
        ("two zombies", (2, "Zombie")),
        ("two witnesses", (2, "Witness")),
        ("a boss", (1, "Boss")),
        ("Old Tom", (1, "Old Tom")),
    ],
)
def test_reading_who_they_are(text, read):
    assert extras.read(text) == read


@pytest.mark.parametrize("text", [" ", "four", "0 guards", "21 guards"])
def test_what_cannot_be_read_is_refused(text):
    with refused():
        Fight().do("AddExtras", who=text)


def test_extras_take_the_figures_of_their_kind_and_keep_their_own_wounds():
    fight = Fight()
    fight.do("AddExtras", who="two night guards")
    fight.do("AddExtras", who="a waiter")
    fight.hit("Waiter", "Night guard 1")
    assert [fight.traits(name) for name in names(fight)] == [5, 6, 3]
    assert [each.body.wounds.total for each in fight.scene.fighters] == [1, 0, 0]


def test_no_two_extras_share_a_name_however_they_are_hidden_and_shown():
    fight = Fight()
    fight.do("AddExtras", who="two guards")
    fight.do("AddExtras", who="two guards", hidden=True)
    fight.do("Hide", fighter="Guard 1", hidden=True)
    fight.do("AddExtras", who="a guard")
    fight.do("Hide", fighter="Hidden Guard 1", hidden=False)
    fight.do("AddExtras", who="a guard", hidden=True)
    seen = ["Guard 1", "Guard 2", "Guard 4", "Hidden Guard 2", "Guard 3", "Hidden Guard 3"]
    assert names(fight) == seen


def test_a_hidden_stranger_leaves_no_gap_in_the_numbers():
    fight = duel({"face": "", "hidden": True}, {"face": ""})
    fight.do("Hide", fighter="Ann", hidden=False)
    assert [ONLOOKER.calls(each) for each in fight.scene.fighters] == ["Stranger 2", "A stranger"]


def test_only_an_extra_is_rated_in_the_scene():
    fight = Fight().add("Ann")
    fight.do("AddExtras", who="a fledgling")
    for name in ("physical", "Status", "Willpower"):
        fight.do("Rate", fighter="Fledgling", name=name, rating=4)
    body = fight["Fledgling"].body
    assert (fight.traits("Fledgling"), body.status, body.willpower) == (4, 4, 4)
    with refused("has a sheet"):
        fight.do("Rate", fighter="Ann", name="Brawl", rating=4)


def test_a_character_enters_once_and_can_return():
    fight = Fight()
    enter = Enter(arrivals=[(Identity(name="Ann", character_id=1), Body())] * 2)
    fight.run(enter)
    with refused("already in this scene"):
        fight.run(enter)
    fight.do("Leave", fighter="Ann")
    fight.run(enter)
    assert len(fight.scene.fighters) == len(fight.scene.present) == 1


@pytest.mark.parametrize("do", ["Leave", "End"])
def test_nothing_leaves_or_ends_under_a_challenge_or_a_waiting_blow(do):
    fight = duel({}, {"Fortitude": 4}).attack("Ann", "Bea")
    with refused("Settle it"):
        fight.do(do, fighter="Bea")
    fight.throw("attacker").do("Settle")
    with refused("Damage is waiting"):
        fight.do(do, fighter="Bea")


def test_what_blood_raised_ends_with_the_fight():
    fight = duel({"raised": {"Physical": 2}}).round()
    fight.do("End")
    assert fight.traits("Ann") == 7
    with refused("has ended"):
        fight.do("Begin")


def test_a_condition_is_the_same_however_it_is_typed():
    fight = duel()
    fight.do("Mark", fighter="Ann", condition="PRONE")
    with ruled("prone"):
        fight.attack("Ann", "Bea", steps=1)
    fight.do("Mark", fighter="Ann", condition="prone", on=False)
    assert not fight["Ann"].conditions
