"""Who may send a command, when it is stale, and overruling."""

import pytest

from combat.live.rules.engine import CHALLENGES
from tests.support.scenes import COMMANDS, NARRATOR, ONLOOKER, duel, refused, ruled, stale

NARRATORS_OWN = {
    *("AddExtras", "Rate", "Hide", "Alias", "Leave", "Mark", "Remark", "End", "Wound", "Clear"),
    *("Drain", "Begin", "Countdown", "Interject", "Trial", "Thrown", "Compare", "Award"),
    *("Settle", "CallOff", "Tell"),
}


def test_what_only_a_narrator_sends():
    assert {name for name, kind in COMMANDS.items() if kind.staff_only} == NARRATORS_OWN
    with refused("Only a narrator"):
        duel().attack("Ann", "Bea").do("Thrown", "Ann", won="attacker")


@pytest.mark.parametrize("by", ["Bea", ONLOOKER])
@pytest.mark.parametrize(
    "do",
    [
        *("Declare", "Attack", "PreEmpt", "Heal", "Raise", "Pool", "Renew", "Prowess", "Steel"),
        *("Quicken", "Majesty", "SpendTraits"),
    ],
)
def test_nobody_acts_for_a_character_who_is_not_hers(do, by):
    fields = {"deed": "Strike", "target": "Bea", "kind": "lethal", "name": "Physical"}
    fields |= {"pool": "blood", "points": -1, "category": "mental", "power": "Any"}
    with refused("not yours"):
        duel().do(do, by, fighter="Ann", slot="any" if do == "PreEmpt" else "", **fields)


@pytest.mark.parametrize(
    "do",
    [
        *("Show", "Relent", "Stance", "AddBonus", "ClaimStatus", "AnswerStatus", "CallNegative"),
        *("Carrier", "Again", "Cancel", "Accept"),
    ],
)
def test_nobody_plays_the_other_side(do):
    fields = {"sign": "rock", "label": "Axe", "amount": 1, "kind": "sect", "answer": "ignore"}
    fields |= {"name": "Clumsy", "source": "item"}
    with refused("not yours"):
        duel().attack("Ann", "Bea").do(do, "Bea", role="attacker", **fields)


def test_nobody_takes_anothers_moment_ally_blow_or_inkling():
    fight = duel({"Dominate": 1}, {"Fortitude": 4}).add("Cat")
    with refused("not yours"):
        fight.attack("Ann", "Bea", by="Ann", allies=["Cat"])
    fight.miss("Ann", "Bea", "Dominate")
    with refused("not yours"):
        fight.do("Notice", "Ann", inkling=fight.scene.inklings[0].id, tries=False)
    with refused("not yours"):
        fight.round().do("Move", "Bea", slot=fight.slot("Ann").id, how="Wait")
    fight.hit("Ann", "Bea")
    with refused("not yours"):
        fight.do("Take", "Ann", blow=fight.scene.blows[0].id)


def test_a_declaration_lands_neither_after_the_countdown_nor_in_the_next_round():
    fight = duel().round()
    drawn = fight.stamps("Declare")
    for _ in range(2):
        with stale():
            fight.do("Declare", "Ann", fighter="Ann", deed="Shoot", **drawn)
        if fight.scene.pending:
            fight.finish_phase()


def test_an_action_is_not_taken_twice_or_in_a_later_round():
    fight = duel().round()
    slot = fight.slot("Ann").id
    fight.finish_phase()
    with stale():
        fight.round().do("Attack", "Ann", slot=slot, target="Bea")


def test_a_throw_does_not_land_on_the_retest_nor_a_settlement_on_a_new_result():
    fight = duel().attack("Ann", "Bea")
    first = fight.stamps("Thrown")
    settling = fight.throw("defender").stamps("Settle")
    with stale():
        fight.retest("willpower").do("Thrown", won="defender", **first)
    with stale():
        fight.throw("attacker").do("Settle", **settling)


def test_a_refused_command_leaves_the_scene_as_it_was():
    fight = duel().attack("Ann", "Bea", "Intimidate").throw("attacker")
    before = fight.scene.model_dump()
    with refused("kind of damage"):
        fight.do("Settle", levels=2)
    assert fight.scene.model_dump() == before


def test_a_narrator_overrules_with_a_reason_that_staff_alone_read():
    fight = duel()
    fight.attack("Ann", "Bea", "Dominate", overrule="A borrowed gift")
    assert "Overruled (A borrowed gift): Dominate takes Dominate 1." in fight.log()
    assert "borrowed" not in fight.log("Ann")


@pytest.mark.parametrize(("by", "reason"), [(NARRATOR, ""), (NARRATOR, " \n"), ("Ann", "I say so")])
def test_nothing_else_overrules(by, reason):
    with ruled():
        duel().attack("Ann", "Bea", "Dominate", by=by, overrule=reason)


def test_no_ruling_spends_what_she_does_not_have():
    with refused("has 0"):
        duel({"blood": 0}).do("Pool", fighter="Ann", pool="blood", points=-1, overrule="Go on")


def test_a_narrator_can_set_a_result_or_call_off_a_thrown_challenge():
    fight = duel().attack("Ann", "Bea").throw("defender")
    for do in ("Award", "CallOff"):
        with ruled():
            fight.do(do, won="attacker")
    fight.do("Award", won="attacker", overrule="He threw late")
    assert fight.outcome == ("attacker", "ruled")
    fight.do("CallOff", overrule="Wrong target")
    assert (fight.scene.challenges, fight.traits("Bea")) == ([], 7)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"do": "Enter"}, "does not know"),
        ({"do": "Wound", "fighter": "x", "kind": ""}, "Nothing was given for “kind”"),
        ({"do": "Wound", "fighter": "x", "kind": "lethal", "levels": "99"}, "Check “levels”"),
    ],
)
def test_a_bad_form_is_refused_in_words(fields, words):
    with refused(words):
        CHALLENGES.read(fields)
