"""A refusal or a total must not tell a player who or what her opponent is."""

import pytest

from tests.support.scenes import duel, refused, ruled

STANDING = {"status": 2, "with_mortals": -1}


def test_status_against_a_masked_mortal_is_taken_and_counts_for_nothing():
    fight = duel(STANDING, {"kind": "mortal"})
    fight.do("Alias", fighter="Bea", alias="The Mask")
    fight.attack("Ann", "Bea", "social").do("ClaimStatus", "Ann", role="attacker", kind="sect")
    assert (fight.total(as_told=True), fight.total()) == (9, 6)


def test_an_unmasked_mortal_is_plain_to_see():
    fight = duel(STANDING, {"kind": "mortal"}).attack("Ann", "Bea", "social")
    with ruled("nothing to a mortal"):
        fight.do("ClaimStatus", "Ann", role="attacker", kind="sect")
    assert fight.total(as_told=True) == 6


@pytest.mark.parametrize(("clan", "true"), [("Toreador", 8), ("Brujah", 7)])
def test_clan_status_does_not_tell_the_clan_behind_an_alias(clan, true):
    fight = duel({"clan": "Toreador"}, {"clan": clan, "claimed_clan": clan})
    fight["Ann"].body.traits["clan_status"] = {"Admired": 1}
    fight.do("Alias", fighter="Bea", alias="The Mask")
    fight.attack("Ann", "Bea", "social").do("ClaimStatus", "Ann", role="attacker", kind="clan")
    assert (fight.total(as_told=True), fight.total()) == (8, true)


def test_the_target_of_a_subtle_power_is_not_told_that_it_is_one():
    fight = duel({"Dementation": 1}, {"status": 2}).attack("Ann", "Bea", "Dementation")
    fight.do("ClaimStatus", "Bea", role="defender", kind="sect")
    assert (fight.total("defender", as_told=True), fight.total("defender")) == (9, 7)


def test_alacrity_does_not_escape_a_wrong_call():
    fight = duel({"Physical": 9}, {"Celerity": 1}).round(Bea={"deed": "Strike", "celerity": True})
    fight.attack("Ann", "Bea").do("CallNegative", "Bea", role="defender", name="Clumsy")
    with refused("too late to pre-empt"):
        fight.pre_empt("Bea", "Ann", "Bea")
