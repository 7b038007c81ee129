"""Reversing the latest night, and settling it again."""

from datetime import date

import pytest

from chronicle.refusal import Refusal
from downtime.holdings.rules import Tier
from downtime.night.reading import nights_of
from sheets.models import State
from sheets.purse.services import add_upkeep, spend
from tests.downtime.steps import bank, claim, configure, drain, hurt, mark, next_roll, undo
from tests.support.game import fresh


@pytest.mark.parametrize("skip_to", [None, date(1994, 6, 1)])
def test_reversing_the_latest_night_puts_everything_back(game, skip_to):
    ada = game.character(purse=5_00)
    entry, _ = game.turn(skip_to=skip_to)
    undo(game, entry)
    assert (game.chronicle.night, fresh(ada).purse, fresh(ada).blood) == (entry.night, 5_00, 10)
    assert not nights_of(game.chronicle.pk).exists()
    assert game.differences() == []


def test_a_reversed_night_is_settled_again_with_the_mistake_mended(game):
    ada = game.character()
    undo(game, game.turn()[0])
    add_upkeep(game.storyteller, ada, "Haven", 31_00, reason="Forgotten")
    again, _ = game.turn()
    assert (again.night, fresh(ada).purse, fresh(ada).blood) == (date(1994, 3, 1), 1_58, 9)
    assert list(nights_of(game.chronicle.pk)) == [again]


def test_reversing_a_night_brings_her_back_from_the_torpor_it_caused(game):
    ada = game.character()
    drain(game, ada)
    hurt(game, ada, 7, "bashing")
    entry, _ = game.turn()
    assert fresh(ada).state == State.TORPOR
    undo(game, entry)
    assert (fresh(ada).state, fresh(ada).wounds.bashing, fresh(ada).lethal) == (State.IN_PLAY, 7, 0)


def test_a_night_cannot_be_reversed_once_she_has_risen_from_its_torpor(game):
    ada = game.character()
    drain(game, ada)
    hurt(game, ada, 7)
    entry, _ = game.turn()
    mark(game, ada, State.IN_PLAY)
    with pytest.raises(Refusal, match="State of Ada has changed since"):
        undo(game, entry)


def test_nights_are_reversed_latest_first(game):
    first, second = game.turn()[0], game.turn()[0]
    with pytest.raises(Refusal, match=r"\(Settled 2 March 1994\) relies on this"):
        undo(game, first)
    undo(game, second)
    undo(game, first)
    assert game.chronicle.night == date(1994, 3, 1)


def test_a_round_on_the_new_night_blocks_the_reversal(game):
    ada, site = game.character(), game.town()[0]
    night, _ = game.turn()
    rolled = bank(game, ada, site, 1)
    with pytest.raises(Refusal, match="Made the Rounds at Diner"):
        undo(game, night)
    undo(game, rolled)
    undo(game, night)
    assert game.chronicle.night == date(1994, 3, 1)


def test_a_claim_on_the_new_night_blocks_the_reversal(game):
    ada, site = game.character(), game.town()[0]
    bank(game, ada, site, 3)
    night, _ = game.turn()
    claim(game, ada, site, Tier.REGULAR)
    with pytest.raises(Refusal, match="Claimed Regular at Diner"):
        undo(game, night)


def test_the_rounds_she_made_on_a_reopened_night_count_again(game):
    ada, site = game.character(), game.town()[0]
    bank(game, ada, site, 1)
    undo(game, game.turn()[0])
    assert next_roll(game, ada, site) == (2, 7)


def test_what_she_has_spent_since_stays_spent(game):
    ada = game.character()
    night, _ = game.turn()
    spend(game.player, ada, 2_00)
    drain(game, ada, to=5)
    undo(game, night)
    assert (fresh(ada).purse, fresh(ada).blood) == (-2_00, 6)


def test_a_reversal_that_would_overfill_her_is_refused_whole(game):
    ada, bea = game.character(), game.character("Bea")
    night, _ = game.turn()
    drain(game, bea, to=10)
    with pytest.raises(Refusal, match="Bea would have 11 blood, and can hold 10"):
        undo(game, night)
    assert (game.chronicle.night, fresh(ada).blood) == (date(1994, 3, 2), 9)


def test_reversing_a_night_pauses_the_schedule(live_game):
    undo(live_game, live_game.turn()[0])
    assert (live_game.chronicle.paused, live_game.chronicle.next_turn_at) == (True, None)


def test_a_chronicle_that_turns_by_hand_has_nothing_to_pause(game):
    undo(game, game.turn()[0])
    assert not game.chronicle.paused


def test_a_pause_does_not_outlive_the_schedule_that_a_reversal_ends(game):
    scheduled = configure(game, automatic=True)
    undo(game, game.turn()[0])
    undo(game, scheduled)
    configure(game, automatic=True)
    assert game.chronicle.next_turn_at is not None
