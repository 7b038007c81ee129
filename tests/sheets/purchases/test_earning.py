"""Dots that are earned before they are paid for, and traits that must be bought off."""

import pytest

from chronicle.refusal import Refusal
from desk.waiting import waiting_for
from sheets.characters.reading import sheet_of
from sheets.characters.rules import rating
from sheets.purchases.earning import CourtAct, earn
from sheets.purchases.models import Step
from sheets.purchases.reproofs import reprove
from sheets.purchases.requests import withdraw
from tests.sheets.purchases.steps import ALLIES, STATUS, approves, asks, buys, dots, undo, unspent
from tests.support.filling import fill, words

COWARDLY, QUICK = ("negative_physical", "Cowardly"), ("physical", "Quick")


def earns(game, character, key, **terms):
    earn(game.storyteller, character, key, reason="In play", **terms)
    return game.last_entry()


@pytest.fixture
def prince(game):
    return game.character("Augusta", player=None, known_as="The Prince", traits={STATUS: 4})


def test_status_granted_counts_as_1_until_3_xp_make_it_2(game, prince):
    ada, book = game.character(xp=3, traits={STATUS: 1}), game.chronicle.book
    url = game.url("earn_dot", ada.pk) + "?group=status&name=Status"
    fill(game.client(game.storyteller), url, by="Augusta", reason="For the hunt.")
    assert game.last_entry().reason == "Granted by The Prince. For the hunt."
    assert rating(book, sheet_of(ada), "Status").amount == 1
    sheet = game.client(game.player).get(game.url("sheet", ada.pk)).text
    assert '1 of 5, and 1 earned but unpaid"><b></b><u></u><i></i>' in sheet
    buys(game, ada, STATUS)
    assert (rating(book, sheet_of(ada), "Status").amount, unspent(ada)) == (2, 0)
    assert dots(prince, STATUS) == 4
    assert game.differences() == []


def test_status_needs_an_act_by_a_kindred_with_standing(game):
    ada, nobody = game.character(), game.character("Bea")
    with pytest.raises(Refusal, match="only by an act of the court"):
        earns(game, ada, STATUS)
    with pytest.raises(Refusal, match="Status 1 or more"):
        earns(game, ada, STATUS, act=CourtAct(nobody, "granted"))
    with pytest.raises(Refusal, match="no Status to give up"):
        earns(game, ada, STATUS, act=CourtAct(nobody, "ceded"), override=True)
    assert earns(game, ada, STATUS, override=True).override


@pytest.mark.parametrize("how", ["ceded", "lost"])
def test_status_ceded_or_lost_leaves_its_old_holder(game, prince, how):
    entry = earns(game, game.character(), STATUS, act=CourtAct(prince, how))
    assert dots(prince, STATUS) == 3
    undo(game, entry)
    assert dots(prince, STATUS) == 4
    assert game.differences() == []


@pytest.mark.parametrize("key", [ALLIES, ("influence", "Police")])
def test_each_dot_is_earned_then_paid(either, key):
    ada = either.character(xp=20, traits={("mental", "Wits"): 2})
    with pytest.raises(Refusal, match="earned, then paid"):
        asks(either, ada, key)
    earned = earns(either, ada, key)
    assert dots(ada, key) == 0
    paid = buys(either, ada, key)
    with pytest.raises(Refusal, match="earned, then paid"):
        asks(either, ada, key)
    with pytest.raises(Refusal, match="relies on this"):
        undo(either, earned)
    undo(either, paid)
    undo(either, earned)
    assert (dots(ada, key), unspent(ada)) == (0, 20)
    assert either.differences() == []


def test_earning_stops_at_the_cap_at_generation_and_at_a_stale_page(game):
    ada = game.character(xp=50, traits={ALLIES: 4})
    earns(game, ada, ALLIES, seen=4)
    with pytest.raises(Refusal, match="has just changed"):
        earns(game, ada, ALLIES, seen=4)
    with pytest.raises(Refusal, match="over the limit of 5"):
        earns(game, ada, ALLIES)
    with pytest.raises(Refusal, match="Generation is never"):
        earns(game, ada, ("backgrounds", "Generation"), override=True)
    with pytest.raises(Refusal, match="Generation is never"):
        asks(game, ada, ("backgrounds", "Generation"))


def test_a_trait_not_played_is_warned_of_and_then_must_be_bought_off(live_game):
    game = live_game
    ada = game.character(xp=5, traits={COWARDLY: 1})

    def takes(step):
        reprove(game.storyteller, ada, COWARDLY, step, reason="Always first through the door")

    with pytest.raises(Refusal, match="Warn her player first"):
        takes(Step.REQUIRED)
    takes(Step.WARNED)
    assert "warn that Cowardly" in words(game.client(game.player).get(game.url("xp", ada.pk)))
    buys(game, ada, QUICK)
    takes(Step.REQUIRED)
    assert [each.what for each in waiting_for(game.player)] == ["Ada must buy off Cowardly"]
    with pytest.raises(Refusal, match="Cowardly must be bought off"):
        asks(game, ada, QUICK)
    asked = asks(game, ada, COWARDLY)
    with pytest.raises(Refusal, match="Only a storyteller can lift"):
        withdraw(game.player, asked)
    approves(game, asked)
    buys(game, ada, QUICK)
    assert (dots(ada, COWARDLY), unspent(ada), waiting_for(game.player)) == (0, 1, [])
    assert game.differences() == []
