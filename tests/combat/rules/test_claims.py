"""Status, negative Traits and carrier attacks."""

import pytest

from tests.support.scenes import ONLOOKER, duel, refused, ruled

KNOWN = {"status": 3, "Clan_Status": 2, "clan": "Brujah", "Presence": 5, "Dementation": 1}


def social(deed="Intimidate", bea=None, **house_rules):
    return duel(KNOWN, {"Social": 8} | (bea or {}), **house_rules).attack("Ann", "Bea", deed)


def claim(fight, kind="sect", by="Ann"):
    fight.do("ClaimStatus", by, role="attacker", kind=kind)
    return fight


def call(fight, name):
    fight.do("CallNegative", "Ann", role="attacker", name=name)
    return fight


def test_a_social_tie_waits_so_that_status_can_be_declared():
    fight = social().throw("tie")
    assert (fight.outcome, fight.total()) == (None, 7)
    claim(fight).do("Compare")
    assert fight.outcome == ("attacker", "traits")


def test_status_comes_too_late_once_totals_are_compared():
    fight = social().throw("tie")
    fight.do("Compare")
    with ruled("before totals"):
        claim(fight)
    with ruled("before totals"):
        claim(social(bea={"Social": 3}).throw("defender").retest("overbid"))


@pytest.mark.parametrize(
    ("deed", "bea", "why"),
    [
        ("Weapon", {}, "only to a Social"),
        ("Dementation", {}, "subtle"),
        ("Summon", {}, "subtle"),
        ("Intimidate", {"kind": "mortal"}, "mortal"),
    ],
)
def test_where_status_is_neither_added_nor_bid(deed, bea, why):
    with ruled(why):
        claim(social(deed, bea))
    with refused():
        social(deed, bea).do("Stance", role="attacker", bid="Status")


def test_a_subtle_tie_does_not_wait():
    assert social("Summon").throw("tie").outcome == ("defender", "traits")


def test_status_that_is_bid_is_lost_in_place_of_a_trait():
    fight = social()
    fight.do("Stance", "Ann", role="attacker", bid="Status", ability="Intimidation")
    fight.throw("defender").do("Settle")
    assert (fight["Ann"].body.status, fight.traits("Ann", "social")) == (2, 7)


def test_clan_status_counts_within_the_clan_and_betrays_no_impostor():
    assert claim(social(bea={"clan": "Toreador", "claimed_clan": "Brujah"}), "clan").total() == 9
    with ruled("within the clan"):
        claim(social(bea={"clan": "Brujah", "claimed_clan": "Toreador"}), "clan")


@pytest.mark.parametrize(("answer", "total"), [("unknown", 7), ("outsider", 9)])
def test_status_is_set_aside_with_no_breach_by_a_stranger_or_an_outsider(answer, total):
    fight = claim(claim(social(bea={"claimed_clan": "Brujah"})), "clan")
    fight.do("AnswerStatus", "Bea", role="defender", answer=answer)
    assert fight.total() == total
    assert "breach" not in fight.log()


@pytest.mark.parametrize("public", [False, True])
def test_ignoring_status_is_a_breach_that_staff_alone_see_by_default(public):
    fight = claim(social(breach_is_public=public))
    fight.do("AnswerStatus", "Bea", role="defender", answer="ignore")
    assert (fight.total(), fight.total(as_told=True)) == (7, 7 if public else 10)
    assert "breach of etiquette" in fight.log()
    assert {"breach" in fight.log(by) for by in ("Ann", ONLOOKER)} == {public}


def test_status_declared_after_the_throw_can_still_be_ignored():
    fight = claim(social().throw("defender"))
    fight.do("AnswerStatus", "Bea", role="defender", answer="ignore")
    assert fight.total(use="overbid") == 7


@pytest.mark.parametrize(
    ("name", "won", "left"), [("Clumsy", "attacker", (7, 5)), ("Puny", "defender", (5, 7))]
)
def test_a_right_call_makes_the_opponent_risk_more_and_a_wrong_one_the_caller(name, won, left):
    fight = call(duel({}, {"Clumsy": 1}).attack("Ann", "Bea"), name)
    fight.throw(won).do("Settle")
    assert (fight.traits("Ann"), fight.traits("Bea")) == left


def test_unpaid_calls_make_the_callers_trait_safe_and_then_add_to_her_total():
    fight = duel({}, {"Physical": 1, "Clumsy": 1, "Puny": 1}).attack("Ann", "Bea")
    assert call(fight, "Clumsy").total() == 7
    assert call(fight, "Puny").total() == 8
    fight.throw("defender").do("Settle")
    assert fight.traits("Ann") == 7


def test_a_call_is_made_once_in_the_category_before_the_throw_with_a_trait_to_spare():
    fight = call(duel().attack("Ann", "Bea"), "Clumsy")
    with refused("called already"):
        call(fight, "Clumsy")
    with refused("not a negative Physical"):
        call(fight, "Gullible")
    with ruled("before the throw"):
        call(fight.throw("defender"), "Puny")
    with ruled("no Trait to risk"):
        call(duel({"Physical": 1}).attack("Ann", "Bea"), "Puny")


def test_a_carrier_goes_on_the_physical_action_and_may_be_named_afterwards():
    fight = duel({"Physical": 9}).round(Ann={"deed": "Strike", "carrier": True})
    assert fight.order[0] == ("Ann", 9)
    fight.attack("Ann", "Bea").throw("attacker").do("Carrier", role="attacker", kind="Venom")
    fight.do("Settle")
    assert "Ann against Bea: Strike, a carrier attack." in fight.log("Bea")
    assert "The carrier attack (Venom) of Ann reaches Bea." in fight.log("Bea")


def test_an_action_has_one_carrier_which_a_miss_does_not_deliver():
    fight = duel().attack("Ann", "Bea")
    fight.do("Carrier", "Ann", role="attacker", kind="Venom")
    with ruled("only one"):
        fight.do("Carrier", "Ann", role="attacker", kind="Fire")
    fight.throw("defender").do("Settle")
    assert "reaches" not in fight.log()


@pytest.mark.parametrize("do", ["Thrown", "Relent"])
def test_a_carrier_is_declared_before_she_throws_or_relents(do):
    fight = duel().attack("Ann", "Bea")
    fight.do(do, won="attacker", role="defender")
    with ruled("before the throw"):
        fight.do("Carrier", "Ann", role="attacker")


def test_a_carrier_needs_a_physical_attack():
    with ruled("Physical attack"):
        duel().round(Ann={"deed": "Shoot", "carrier": True})
    with ruled("Physical attack"):
        duel().attack("Ann", "Bea").do("Carrier", role="defender")
