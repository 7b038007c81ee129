from datetime import date

import pytest

from chronicle.journal.reversal import reverse
from chronicle.refusal import Refusal
from chronicle.rulebooks.shelf import rulebook
from sheets.blood import giving, joins, torpor
from sheets.blood.models import BloodOffer, Bond
from sheets.blood.spans import months_after, torpor_ends
from sheets.models import State
from sheets.states.services import set_state
from tests.support.filling import words
from tests.support.game import fresh

SINCE = date(1994, 3, 1)


def felled(game, kind, /, **details):
    ada = game.character(**details)
    levels = len(game.chronicle.book.health)
    assert torpor.take_damage(game.player, ada, kind, levels) == ""
    with pytest.raises(Refusal, match="Tick the box"):
        torpor.take_damage(game.player, ada, kind, 1)
    torpor.take_damage(game.player, ada, kind, 1, knowing=True)
    return fresh(ada)


def waiting(member):
    return [each.what for each in joins.waiting_for(fresh(member))]


@pytest.mark.parametrize(
    ("book", "humanity", "ends"),
    [
        ("table", 10, date(1994, 3, 2)),
        ("table", 9, date(1994, 3, 4)),
        ("table", 7, date(1994, 3, 15)),
        ("table", 6, date(1994, 4, 1)),
        ("table", 5, date(1995, 3, 1)),
        ("table", 0, date(2994, 3, 1)),
        ("live", 5, date(1994, 3, 8)),
        ("live", 4, date(1994, 4, 1)),
        ("live", 3, date(1995, 3, 1)),
        ("live", 2, date(2004, 3, 1)),
        ("live", 1, date(2094, 3, 1)),
    ],
)
def test_humanity_sets_the_length_of_torpor(book, humanity, ends):
    assert torpor_ends(rulebook(book), humanity, SINCE) == ends


def test_a_month_stops_at_the_end_of_a_short_one_and_of_the_calendar():
    assert months_after(date(1994, 1, 31), 1) == date(1994, 2, 28)
    assert months_after(date(8999, 1, 1), 60_000) == date.max


def test_lethal_past_a_full_track_is_torpor(either):
    ada = felled(either, "lethal")
    assert (ada.state, ada.torpor_since) == (State.TORPOR, SINCE)
    reverse(either.storyteller, either.last_entry(), reason="Slip")
    assert (fresh(ada).state, either.differences()) == (State.IN_PLAY, [])


def test_bashing_is_torpor_at_the_table_and_unconsciousness_in_live_play(game, live_game):
    assert felled(game, "bashing").state == State.TORPOR
    ada = felled(live_game, "bashing")
    page = live_game.client(live_game.player).get(live_game.url("blood", ada.pk))
    assert ada.state == State.IN_PLAY and "Unconscious" in words(page)


def test_final_death_waits_for_a_storyteller(either):
    ada = felled(either, "aggravated")
    assert (ada.state, waiting(either.storyteller)) == (State.TORPOR, ["Ada is dying"])
    with pytest.raises(Refusal, match="yet to decide"):
        torpor.rise_in_time(either.player, ada)
    torpor.spare(either.storyteller, ada, reason="Dragged clear")
    assert waiting(either.storyteller) == []
    assert torpor.take_damage(either.player, ada, "aggravated", 1, knowing=True) == "death"
    set_state(either.storyteller, ada, State.DESTROYED, seen="torpor", reason="The fire")
    assert (waiting(either.storyteller), either.differences()) == ([], [])


def test_the_living_do_not_fall_into_torpor(game):
    assert felled(game, "lethal", kind="ghoul").state == State.IN_PLAY
    assert waiting(game.storyteller) == ["Ada is dying"]


def test_she_rises_when_her_torpor_has_run(game):
    ada = felled(game, "lethal", traits={"Humanity": 10})
    with pytest.raises(Refusal, match="until 2 March 1994"):
        torpor.rise_in_time(game.player, ada)
    game.turn()
    assert waiting(game.player) == ["Ada can rise"]
    torpor.rise_in_time(game.player, ada)
    ada = fresh(ada)
    assert (ada.state, ada.blood, ada.lethal, game.differences()) == (State.IN_PLAY, 10, 6, [])


@pytest.mark.parametrize(("generation", "state"), [(9, State.TORPOR), (8, State.IN_PLAY)])
def test_an_eleventh_is_woken_by_an_eighth_with_one_step_of_a_bond(game, generation, state):
    ada = felled(game, "lethal", generation=11)
    elder = game.character("Elder", player=None, generation=generation)
    giving.give_blood(game.narrator, elder, ada, 1, scene="The crypt")
    offer = BloodOffer.objects.get()
    with pytest.raises(Refusal, match="not yours to answer"):
        giving.refuse(game.player, offer)
    giving.accept(game.narrator, offer)
    assert (fresh(ada).state, Bond.objects.get(thrall=ada).steps) == (state, 1)
    reverse(game.storyteller, game.last_entry(), reason="Slip")
    assert (fresh(ada).state, Bond.objects.get().steps, game.differences()) == (State.TORPOR, 0, [])
