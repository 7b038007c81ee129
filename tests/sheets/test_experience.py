from datetime import UTC, datetime
from decimal import Decimal

import pytest

from chronicle import clock
from sheets.models import State
from sheets.states.services import set_state
from tests.support.filling import fill, form_on, words
from tests.support.game import Game, fresh


def award(game, characters, amount, **typed):
    typed |= {"characters": [each.pk for each in characters], "amount": amount, "reason": "March"}
    return words(fill(game.client(game.storyteller), game.url("award"), **typed))


def test_an_award_raises_earned_and_unspent_and_shows_in_her_history(either):
    ada = either.character(xp=1)
    assert "3 XP to Ada." in award(either, [ada], "3", category="Story", earned_on="2020-02-02")
    assert (fresh(ada).xp_earned, fresh(ada).xp_unspent) == (4, 4)
    history = either.client(either.player).get(either.url("history", ada.pk))
    assert "Story, earned 2 February 2020" in words(history)
    assert either.player.notices.get().text == "Ada earned 3 XP for Story: March"


def test_halves_to_many_are_one_entry_and_reach_each_of_them_once(either):
    ada, bea, cy = (either.character(name) for name in ("Ada", "Bea", "Cy"))
    award(either, [ada, bea, ada], "1.5")
    assert [fresh(each).xp_unspent for each in (ada, bea, cy)] == [Decimal("1.5")] * 2 + [0]
    entry = either.last_entry()
    assert set(entry.lines.values_list("character_id", flat=True)) == {ada.pk, bea.pk}
    assert not entry.own_character
    assert not either.differences()


@pytest.mark.parametrize(
    ("amount", "answer"), [("0", "The least is"), ("201", "The most is 200."), ("two", "such as 2")]
)
def test_an_award_out_of_range_is_refused(game, amount, answer):
    ada = game.character()
    assert answer in award(game, [ada], amount)
    assert fresh(ada).xp_earned == 0


def test_an_award_needs_somebody(game):
    game.character()
    assert "Tick at least one character." in award(game, [], "1")


def test_one_character_who_has_left_play_stops_the_whole_award(game):
    ada, bea = game.character(), game.character("Bea")
    set_state(game.storyteller, bea, State.RETIRED, seen=bea.state, reason="Moved away")
    assert "no longer in play" in award(game, [ada, bea], "1")
    assert fresh(ada).xp_earned == 0


def test_xp_cannot_be_earned_tomorrow_by_the_chronicles_clock(db):
    game = Game(time_zone="America/Denver")
    ada = game.character()
    with clock.stopped_at(datetime(2020, 3, 2, 3, tzinfo=UTC)):
        assert "still to come" in award(game, [ada], "1", earned_on="2020-03-02")
        assert "1 XP to Ada." in award(game, [ada], "1", earned_on="2020-03-01")


def test_the_sheets_button_opens_the_form_with_her_ticked(game):
    ada, _ = game.character(), game.character("Bea")
    page = game.client(game.storyteller).get(game.url("award"), {"characters": ada.pk})
    assert form_on(page)["characters"] == [str(ada.pk)]


def test_an_award_that_includes_her_own_character_is_flagged_in_the_audit(game):
    award(game, [game.character(), game.character("Mine", player=game.storyteller)], "1")
    page = game.client(game.auditor).get(game.url("entry", game.last_entry().pk))
    assert "Own character" in words(page)
