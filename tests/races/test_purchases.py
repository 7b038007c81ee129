import pytest

from chronicle.refusal import Refusal
from sheets.experience.holding import xp_held
from sheets.purchases.requests import withdraw
from tests.races.racing import race
from tests.sheets.purchases.steps import BRAWL, approves, asks, dots, unspent

pytestmark = pytest.mark.needs("postgres")


def ask_for_the_same_xp_twice(game):
    ada = game.character(xp=3)
    return ada, race(lambda: asks(game, ada, BRAWL), lambda: asks(game, ada, ("skills", "Drive")))


def test_two_requests_cannot_hold_the_same_xp(game):
    ada, (_, second) = ask_for_the_same_xp_twice(game)

    assert isinstance(second, Refusal)
    assert xp_held(ada) == 3
    assert not game.differences()


def test_without_the_lock_both_hold_it(game, without_the_lock):
    ada, _ = ask_for_the_same_xp_twice(game)

    assert xp_held(ada) == 6


@pytest.mark.parametrize("rival", [approves, lambda game, asked: withdraw(game.player, asked)])
def test_a_request_is_answered_once(game, rival):
    ada = game.character(xp=6)
    asked = asks(game, ada, BRAWL)
    _, second = race(lambda: approves(game, asked), lambda: rival(game, asked))

    assert "already approved" in str(second)
    assert (dots(ada, BRAWL), unspent(ada)) == (1, 3)
    assert not game.differences()
