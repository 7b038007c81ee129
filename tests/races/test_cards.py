import pytest

from chronicle.refusal import Refusal
from karma.cards.services import apply_card, refund_card
from sheets.characters.reading import traits_of
from tests.karma.cards.steps import tokens, wins, with_cards
from tests.races.racing import race

pytestmark = pytest.mark.needs("postgres")


def applies(game, prize):
    return apply_card(game.player, prize, ["Agility"])


def refunds(game, prize):
    return refund_card(game.storyteller, prize, reason="No use to her")


def race_to_apply(rival):
    game = with_cards("karmic")
    ada = game.character(traits={"Logic": 1, "Agility": 1})
    prize = wins(game, ada, "The Star")
    _, second = race(lambda: apply_card(game.player, prize, ["Logic"]), lambda: rival(game, prize))
    traits = traits_of(ada)
    return game, second, (traits["mental", "Logic"], traits["physical", "Agility"])


@pytest.mark.parametrize("rival", [applies, refunds])
def test_a_card_is_used_once(transactional_db, rival):
    game, second, ratings = race_to_apply(rival)

    assert isinstance(second, Refusal) and "already applied" in str(second)
    assert (ratings, tokens(game.player)) == ((2, 1), 0)
    assert not game.differences()


def test_without_the_lock_it_is_applied_twice(transactional_db, without_the_lock):
    assert race_to_apply(applies)[2] == (2, 2)
