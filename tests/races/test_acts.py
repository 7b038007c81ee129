import pytest
from django.db import IntegrityError

from chronicle.journal.keys import once
from chronicle.members.services import remove
from chronicle.models import Entry, Role
from chronicle.refusal import Refusal
from downtime.holdings.rules import Tier
from downtime.holdings.services import claim_tier
from sheets.purse.services import spend
from tests.races.racing import race
from tests.support.game import fresh

pytestmark = pytest.mark.needs("postgres")

# At Renown 1, Uncontested takes 9 successes and costs 3 XP.
NINE_SUCCESSES = [9] * 9


def ready_to_claim(game, character, site):
    game.roll(character, site, NINE_SUCCESSES)
    return lambda: claim_tier(character.player, character, site, Tier.UNCONTESTED)


def two_claim_one_site(game):
    site = game.town()[0]
    ada = game.character("Ada", xp=3)
    bea = game.character("Bea", xp=3, player=game.member("rival"))
    return site, ada, bea, race(ready_to_claim(game, ada, site), ready_to_claim(game, bea, site))


def test_two_claims_on_one_site_have_one_winner_and_only_she_pays(game):
    site, ada, bea, (won, lost) = two_claim_one_site(game)

    assert won is None
    assert isinstance(lost, Refusal)
    assert "another holds it" in str(lost)
    assert fresh(site).holder == ada
    assert (fresh(ada).xp_unspent, fresh(bea).xp_unspent) == (0, 3)
    assert not game.differences()


def test_without_the_lock_both_pay_for_one_site(game, without_the_lock):
    _, ada, bea, _ = two_claim_one_site(game)

    assert (fresh(ada).xp_unspent, fresh(bea).xp_unspent) == (0, 0)


def spend_the_same_xp_twice(game):
    sites = game.town()[:2]
    ada = game.character(xp=3)
    return sites, ada, race(*(ready_to_claim(game, ada, site) for site in sites))


def test_two_spends_of_the_same_xp_have_one_winner(game):
    sites, ada, (won, lost) = spend_the_same_xp_twice(game)

    assert won is None
    assert isinstance(lost, Refusal)
    assert str(lost) == "Uncontested costs 3 XP here; Ada has 0."
    assert [fresh(site).holder for site in sites] == [ada, None]
    assert fresh(ada).xp_unspent == 0
    assert not game.differences()


def test_without_the_lock_the_same_xp_buys_two_sites(game, without_the_lock):
    sites, ada, _ = spend_the_same_xp_twice(game)

    assert [fresh(site).holder for site in sites] == [ada, ada]


def send_one_key_twice(game):
    ada, acts = game.character(purse=1000), []

    def pay():
        acts.append(spend(game.player, ada, 300))
        return f"payment {len(acts)}"

    def send():
        return once(game.player, "key", "the same form", pay)

    return ada, acts, race(send, send)


def test_one_key_sent_twice_at_once_acts_once_and_both_get_its_result(game):
    ada, acts, results = send_one_key_twice(game)

    assert results == ["payment 1", "payment 1"]
    assert len(acts) == Entry.objects.filter(action="purse.spend").count() == 1
    assert fresh(ada).purse == 700


def test_without_the_lock_both_act_and_one_crashes_on_its_receipt(game, without_the_lock):
    _, acts, results = send_one_key_twice(game)

    assert len(acts) == 2
    assert sum(isinstance(result, IntegrityError) for result in results) == 1


def remove_each_other(game):
    one, other = game.storyteller, game.member("deputy", Role.STORYTELLER)
    results = race(lambda: remove(one, other), lambda: remove(other, one))
    return list(game.chronicle.members.filter(role=Role.STORYTELLER, active=True)), results


def test_two_storytellers_removing_each_other_leave_one(game):
    left, (won, lost) = remove_each_other(game)

    assert left == [game.storyteller]
    assert won is None
    assert isinstance(lost, Refusal)
    assert not game.differences()


def test_without_the_lock_no_storyteller_is_left(game, without_the_lock):
    left, _ = remove_each_other(game)

    assert left == []
