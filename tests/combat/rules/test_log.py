"""What each reader is told."""

import re

import pytest

from tests.support.scenes import ONLOOKER, duel, refused, ruled


def test_no_player_reads_a_total_or_a_count():
    fight = duel({"Physical": 13}, {"Physical": 11}).add("Cat").round()
    fight.attack("Ann", "Bea").do("AddBonus", "Ann", role="attacker", label="Axe", amount=4)
    fight.throw("tie").do("Settle")
    assert "Totals: 17 against 11." in fight.log()
    assert not re.search(r"11|13|17|Axe", fight.log("Bea") + fight.log("Cat") + fight.log(ONLOOKER))
    assert not re.search(r"11|damage|loses", fight.log("Ann"))


def test_a_refused_overbid_tells_a_player_neither_the_total_nor_the_cause():
    told = set()
    for bea in ({"Physical": 13}, {"Physical": 1, "Potence": 5}):
        with ruled() as caught:
            duel({}, bea).attack("Ann", "Bea").throw("defender").retest("overbid", by="Ann")
        told.add(str(caught.value))
    assert len(told) == 1


def test_a_declaration_is_her_own():
    fight = duel().round(Ann="Shoot")
    assert "Shoot" in fight.log("Ann")
    assert "Shoot" not in fight.log("Bea")


def test_a_hidden_attacker_is_unseen_by_her_target_and_unknown_to_the_rest():
    fight = duel({"hidden": True}).add("Cat")
    before = fight.log("Cat")
    fight.attack("Ann", "Bea").throw("defender").retest("willpower").throw("attacker").do("Settle")
    for _ in ("while she is hidden", "and once she is shown"):
        assert fight.log("Cat").removesuffix("\nAnn comes into view.") == before
        assert "Someone unseen against Bea: Weapon." in fight.log("Bea")
        assert "Someone unseen retests with Willpower." in fight.log("Bea")
        assert "Someone unseen wins the throw." in fight.log("Bea")
        assert "Ann wins the throw." in fight.log("Ann")
        assert "Ann" not in fight.log("Bea").removesuffix("Ann comes into view.")
        if fight["Ann"].hidden:
            fight.do("Hide", fighter="Ann", hidden=False)


def test_pointing_at_the_hidden_is_like_pointing_at_nobody():
    fight = duel({"hidden": True})
    for target in ("Ann", "nobody"):
        with refused("not in this scene"):
            fight.attack("Bea", target, by="Bea")


def test_a_phase_of_the_hidden_alone_is_not_announced():
    fight = duel({"hidden": True, "Celerity": 2}).round(Ann={"deed": "Weapon", "celerity": True})
    fight.finish_phase()
    assert "Swiftness" in fight.log("Ann")
    assert not re.search("Swiftness|Celerity", fight.log("Bea"))


def test_an_alias_stands_in_the_log_and_in_refusals():
    fight = duel()
    fight.do("Alias", fighter="Ann", alias="The Mask")
    fight.hit("Ann", "Bea")
    assert "The Mask succeeds against Bea." in fight.log("Bea")
    assert "Ann" not in fight.log("Bea")
    assert "Ann succeeds against Bea." in fight.log("Ann")
    with refused("The Mask is not yours"):
        fight.do("Steel", "Bea", fighter="Ann")


@pytest.mark.parametrize(
    ("to", "readers"), [("", [True, True]), ("Ann", [True, False]), ("staff", [False, False])]
)
def test_a_remark_reaches_those_it_is_for_as_it_was_typed(to, readers):
    fight, text = duel(), "A {} and a {0.name}"
    fight.do("Remark", text=text, to=to)
    assert [text in fight.log(by) for by in ("Ann", "Bea")] == readers
