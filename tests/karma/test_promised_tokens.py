"""Tokens that a waiting request holds cannot be bid as well."""

import pytest

from chronicle.refusal import Refusal
from karma.auction.boards import Board
from karma.auction.rules.bidding import Pass
from sheets.purchases.earning import earn
from sheets.purchases.services import ask
from tests.support.auctions import Room
from tests.support.game import fresh

PILOT = ("backgrounds", "Pilot")


def test_she_bids_only_what_no_request_holds_and_only_she_is_told_why(karmic_game):
    room = Room(karmic_game)
    room.change_tokens(room.ada, 1)
    earn(room.teller, room.ada, PILOT, reason="She landed the plane")
    assert ask(room.ada.player, room.ada, PILOT).price == 2
    room.deal()

    with pytest.raises(Refusal, match="which is 1 token"):
        room.opens(room.ada, 2)
    board, why = Board(fresh(room.auction)), "2 more held by a waiting request"
    assert why in board.html(room.ada.player)
    assert why not in board.html(room.bea.player) + board.screen()
    room.sell()
    assert room.tokens == [2, 2, 2] and not karmic_game.differences()


def test_a_request_filed_while_she_is_high_bidder_does_not_withdraw_her_bid(karmic_game):
    room = Room(karmic_game)
    earn(room.teller, room.ada, PILOT, reason="She landed the plane")
    room.deal().opens(room.ada, 1)
    ask(room.ada.player, room.ada, PILOT)
    room.do(room.bea.player, Pass)
    room.do(room.cy.player, Pass)
    assert [prize.character for prize in room.prizes] == [room.ada]
    assert room.tokens == [1, 2, 2]
