"""Majesty, the lines of sight and interaction, and noticing a power."""

import pytest

from combat.live.rules.deeds import rulings
from tests.support.scenes import ONLOOKER, duel, ruled


@pytest.fixture
def court():
    fight = duel({"Physical": 9}, {"Presence": 5, "status": 2})
    fight.do("Majesty", "Bea", fighter="Bea")
    return fight


def shown(fight, told=True):
    return " ".join(rulings(fight.book, fight.scene.challenge, told=told))


def test_majesty_is_broken_once_before_an_attack(court):
    assert court.attack("Ann", "Bea").scene.challenge.purpose == "majesty"
    court.throw("attacker").do("Settle")
    court.throw("attacker").do("Settle")
    assert court["Bea"].body.wounds.lethal == 1
    assert court.attack("Ann", "Bea").scene.challenge.purpose == "deed"


def test_failing_against_majesty_costs_her_action_and_cannot_be_repeated_at_once(court):
    court.round().miss("Ann", "Bea")
    assert (court.scene.challenges, court.now, court.traits("Ann", "social")) == ([], ["Bea"], 6)
    court.wait("Bea")
    with ruled("5 minutes"):
        court.round().attack("Ann", "Bea")


def test_each_of_a_mob_faces_majesty_for_herself(court):
    court.add("Cat").attack("Ann", "Bea", allies=["Cat"])
    court.throw("defender").do("Settle")
    court.throw("attacker").do("Settle")
    assert [bout.attacker.fighter for bout in court.scene.challenge.bouts] == [court["Cat"].id]


def test_majesty_takes_status(court):
    court.attack("Ann", "Bea").do("ClaimStatus", "Bea", role="defender", kind="sect")
    assert court.total("defender") == 9


def test_majesty_takes_the_power_and_does_not_guard_the_fallen(court):
    with ruled("no Majesty"):
        court.do("Majesty", fighter="Ann")
    court.do("Wound", fighter="Bea", kind="lethal", levels=9)
    assert court.attack("Ann", "Bea").scene.challenge.purpose == "deed"


def test_a_scope_does_not_avoid_majesty(court):
    assert "scope does not avoid Majesty" in shown(
        court.attack("Ann", "Bea", "Shoot", reach="scope")
    )


def test_majesty_does_not_pass_through_electronics_and_nor_does_a_blow(court):
    with ruled("electronics"):
        court.attack("Ann", "Bea", "Strike", reach="electronics")
    court.attack("Ann", "Bea", "Intimidate", reach="electronics")
    assert court.scene.challenge.purpose == "deed"
    assert "does not pass through electronics" in shown(court)


def test_a_scope_carries_no_power_unless_the_power_says_so():
    with ruled("scope carries no power"):
        duel({"Dominate": 1}).attack("Ann", "Bea", "Dominate", reach="scope")
    fight = duel({"Dominate": 1}, deeds={"Dominate": {"through_a_scope": True}})
    fight.attack("Ann", "Bea", "Dominate", reach="scope")


def test_line_of_sight_is_her_own_eyes():
    fight = duel({"Dominate": 1})
    with ruled("own eyes"):
        fight.attack("Ann", "Bea", "Dominate", reach="electronics")
    assert "line of sight" in shown(fight.attack("Ann", "Bea", "Dominate"), told=False)


def test_a_subtle_power_is_named_only_to_its_user():
    fight = duel({"Dementation": 1}).attack("Ann", "Bea", "Dementation")
    assert "line of interaction" in shown(fight)
    assert not shown(fight, told=False)
    assert "Dementation" in fight.log("Ann")
    assert "Dementation" not in fight.log("Bea")


@pytest.mark.parametrize("won", ["attacker", "defender"])
def test_a_failed_power_may_be_noticed_against_its_users_mental_traits(won):
    fight = duel({"Presence": 1, "Mental": 11}, {"Awareness": 1})
    fight.miss("Ann", "Bea", "Presence")
    public = fight.log(ONLOOKER)
    fight.do("Notice", "Bea", inkling=fight.scene.inklings[0].id)
    assert (fight.scene.challenge.category, fight.total("defender")) == ("mental", 11)
    fight.throw("defender").retest("ability", by="Bea").throw(won).do("Settle")
    assert "Bea retests with Awareness." in fight.log("Bea")
    if won == "attacker":
        fight.do("Tell", inkling=fight.scene.inklings[0].id, text="A tug at the heart.")
        assert "A tug at the heart." in fight.log("Bea")
    assert (fight.scene.inklings, fight.log(ONLOOKER)) == ([], public)
    assert "notic" not in fight.log("Ann")


def test_there_is_nothing_to_notice_in_a_power_that_works_or_in_plain_words():
    fight = duel({"Presence": 1})
    fight.hit("Ann", "Bea", "Presence")
    fight.miss("Ann", "Bea", "Intimidate")
    assert not fight.scene.inklings
