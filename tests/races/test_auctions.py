import pytest

from chronicle.refusal import Refusal
from karma.auction import services
from karma.auction.rules.bidding import Pass, Stale
from tests.races.racing import race
from tests.support.auctions import Room

pytestmark = pytest.mark.needs("postgres")


def last_pass_twice(game):
    """Cy passes on her phone as the narrator passes for her."""
    room = Room(game).deal()
    room.opens(room.ada, 1)
    room.passes(room.bea)
    tap, hers = Pass(stamp=room.table.stamp), room.cy.player
    _, second = race(
        lambda: services.act(hers, room.auction, tap),
        lambda: services.act(game.narrator, room.auction, tap),
    )
    return room, second


def test_two_last_passes_at_once_sell_the_card_once(game):
    room, second = last_pass_twice(game)

    assert isinstance(second, Stale)
    assert (len(room.prizes), room.tokens) == (1, [1, 2, 2])
    assert not game.differences()


def test_without_the_lock_the_card_is_sold_twice(game, without_the_lock):
    room, _ = last_pass_twice(game)

    assert len(room.prizes) == 2


def test_tokens_spent_as_the_hammer_falls_buy_no_card(game):
    room = Room(game).deal()
    room.opens(room.ada, 1)
    room.passes(room.bea)
    _, second = race(lambda: room.change_tokens(room.ada, -2), lambda: room.passes(room.cy))

    assert isinstance(second, Refusal)
    assert (room.prizes, room.tokens) == ([], [0, 2, 2])
