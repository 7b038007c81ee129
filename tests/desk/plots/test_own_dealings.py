"""An act between her own character and another, when her colleague is shut out of the other."""

import pytest

from chronicle.models import Role
from chronicle.refusal import Refusal
from desk.plots.shutting import shut_out
from downtime.ground import disputes, terms
from salon.actions import ruling
from salon.boons.recording import Debt
from salon.boons.services import record
from salon.ledger import ceding
from salon.status import powers, rulings
from salon.status.rulings import Ruling
from tests.downtime.ground.steps import MINOR, Estate
from tests.salon.actions.steps import files
from tests.salon.ledger.steps import holder
from tests.salon.status.steps import house_rule, kindred, permanent, uses
from tests.support.filling import fill, words


@pytest.fixture
def answered(game):
    """The act is left to the colleague while she can see the other party, and only then."""
    second = game.member("second", Role.STORYTELLER)

    def check(other, act):
        with pytest.raises(Refusal, match=r"(?i)another storyteller"):
            act()
        shut_out(game.storyteller, second, other)
        act()
        assert game.last_entry().own_character

    return check


@pytest.fixture
def own(game):
    return holder(game, "Own", player=game.storyteller, Street=1)


@pytest.fixture
def elder(game):
    return holder(game, "Elder", Street=3)


def test_a_boon(game, answered, own, elder):
    debt = Debt(elder, own, "minor")
    answered(elder, lambda: record(game.storyteller, debt, regardless="Agreed at court"))


def test_a_ceded_level(game, answered, own, elder):
    answered(elder, lambda: ceding.offer(game.storyteller, elder, "Street", own))


def test_a_favour_in_a_period_that_the_colleague_cannot_review(game, answered, own, elder):
    favour = files(game, own, "Street", "favour", 1, words="Gossip")
    answered(elder, lambda: ruling.rule_on(game.storyteller, favour, answer="Little"))


def test_a_dispute_over_ground(game, answered, own):
    estate = Estate(game)
    dispute = disputes.raise_dispute(game.storyteller, estate.fief, own, None, "It was mine")
    answered(estate.bea, lambda: disputes.rule(game.storyteller, dispute, None, "Neither"))


def test_hunting_terms(game, answered, own, elder):
    estate = Estate(game)
    estate.grant(elder)
    asked = terms.propose(game.storyteller, estate.fief, own, MINOR)
    answered(elder, lambda: terms.make_move(game.storyteller, asked, "agree"))


def test_status_that_is_forfeited_to_her(game, answered):
    mine, bea = kindred(game, "Mine", 1, player=game.storyteller), kindred(game, "Bea", 2)
    answered(bea, lambda: rulings.forfeit(game.storyteller, bea, mine, Ruling("A duel")))


def test_status_that_an_elder_cedes_to_her(game, answered):
    mine = kindred(game, "Mine", 1, player=game.storyteller)
    giver = kindred(game, "Giver", 3, player=None)
    answered(giver, lambda: uses(game, giver, powers.CEDE, mine))


def test_the_page_of_her_own_petition_lets_her_confirm_it(game):
    house_rule(game, confirm_first="always")
    second = game.member("second", Role.STORYTELLER)
    mine, bea = kindred(game, "Mine", 3, player=game.storyteller), kindred(game, "Bea", 1)
    url = game.url("petition", uses(game, mine, powers.STRIP, bea).pk)
    client = game.client(game.storyteller)
    assert "another storyteller" in words(client.get(url))
    shut_out(game.storyteller, second, bea)
    assert "another storyteller" not in words(client.get(url))
    fill(client, url, act="confirm")
    assert permanent(bea) == 0 and game.last_entry().own_character
