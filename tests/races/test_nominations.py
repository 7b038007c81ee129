import pytest

from chronicle.refusal import Refusal
from karma.tokens.services import nominate
from tests.karma.chapters.steps import Troupe
from tests.races.racing import race
from tests.support.game import Game

pytestmark = pytest.mark.needs("postgres")


def nominate_two_at_once():
    game = Game("karmic", book="karmic")
    troupe = Troupe(game)
    cy = game.character("Cy", player=game.member("third"))
    _, second = race(
        lambda: nominate(troupe.ada.player, troupe.bea, "Splendid"),
        lambda: nominate(troupe.ada.player, cy, "Splendid"),
    )
    return troupe, second


def test_she_cannot_give_her_one_token_twice(game):
    troupe, second = nominate_two_at_once()

    assert isinstance(second, Refusal)
    assert troupe.tally(troupe.ada).to_give == 0
    assert not troupe.game.differences()


def test_without_the_lock_she_gives_it_to_both(game, without_the_lock):
    troupe, _ = nominate_two_at_once()

    assert troupe.tally(troupe.ada).to_give == -1
