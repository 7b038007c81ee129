"""Reversals that would otherwise leave holdings, or a resettled night, telling a false story."""

import pytest

from chronicle.journal.reversal import reverse
from chronicle.members.services import remove
from chronicle.models import Notice
from chronicle.refusal import Refusal
from downtime.holdings.rules import Tier
from downtime.holdings.services import claim_tier, give_up_site
from tests.support.game import fresh


@pytest.fixture
def claimed(game):
    ada, (diner, *_) = game.character(xp=6), game.town()
    game.roll(ada, diner, [10] * 9)
    claim_tier(game.player, ada, diner, Tier.UNCONTESTED)
    return ada, diner, game.last_entry()


def test_reversing_an_old_claim_cannot_undo_a_newer_one(game, claimed):
    ada, diner, first = claimed
    give_up_site(game.player, ada, diner)
    claim_tier(game.player, ada, diner, Tier.UNCONTESTED)
    with pytest.raises(Refusal, match="Gave up Uncontested at Diner"):
        reverse(game.storyteller, first, reason="A slip")
    assert fresh(diner).holder == ada


def test_a_night_stays_settled_once_a_site_that_it_paid_is_given_up(game, claimed):
    ada, diner, _ = claimed
    night, _ = game.turn()
    give_up_site(game.player, ada, diner)
    with pytest.raises(Refusal, match="Gave up Uncontested at Diner"):
        reverse(game.storyteller, night, reason="A slip")


def test_the_page_says_that_a_reversed_claim_keeps_what_it_paid(game, claimed):
    page = game.url("reverse", claimed[2].pk)
    assert "stays in the purse" not in game.client(game.storyteller).get(page).text
    game.turn()
    assert "stays in the purse" in game.client(game.storyteller).get(page).text


def test_her_player_is_told_of_a_reversal(game, claimed):
    reverse(game.storyteller, claimed[2], reason="Wrong site")
    told = Notice.objects.filter(member=game.player).latest("pk")
    assert told.text == "Ada: Reversed: Claimed Uncontested at Diner. Wrong site"


def test_a_removed_players_character_does_not_starve(game):
    ada = game.character()
    remove(game.storyteller, game.player)
    _, cards = game.turn()
    assert (cards, fresh(ada).blood) == ([], 10)
