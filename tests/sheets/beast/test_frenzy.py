import pytest

from sheets.beast.derangements import derange, leave_mark, trigger
from sheets.beast.frenzy import end_affliction, provoke, steer
from sheets.beast.models import Peril
from sheets.beast.trials import give_in, make_test, walk_away
from sheets.models import Condition, State
from sheets.states.services import set_state
from sheets.vitals.services import change_pool
from tests.sheets.beast.steps import (
    LOSS,
    TIE,
    WIN,
    afflictions,
    falls,
    held,
    refused,
    undo,
    vampire,
)
from tests.support.filling import fill, words
from tests.support.game import fresh


def taunt(game, character, cause="Taunts"):
    return provoke(game.player, character, Peril.RAGE, cause)


def test_courage_4_with_2_blood_set_on_fire_is_2_dice_at_difficulty_7(game):
    ada = change_pool(game.player, vampire(game), "blood", -8)
    trial = provoke(game.player, ada, Peril.FEAR, "Being burned")
    client, url = game.client(game.player), game.url("trial", trial.pk)
    assert "Roll 2 dice at difficulty 7" in words(client.get(url))
    fill(client, url)
    assert len(trial.rolls.get().faces) == 2


def test_with_no_blood_she_has_no_dice_and_falls(game):
    ada = change_pool(game.player, vampire(game), "blood", -10)
    assert make_test(game.player, taunt(game, ada), falls()).stage == "failed"


def test_blood_provokes_only_below_seven_less_her_self_control(game):
    ada = change_pool(game.player, vampire(game), "blood", -6)
    with refused("hungry below 4"):
        taunt(game, ada, "Smell of blood")
    change_pool(game.player, ada, "blood", -1)
    assert taunt(game, ada, "Smell of blood").level == 3


@pytest.mark.parametrize(("v5", "faces", "difficulty"), [(False, (9, 9, 9), 6), (True, (9,), 4)])
def test_a_brujah_is_quick_to_anger(game, v5, faces, difficulty):
    trial = taunt(game, vampire(game, clan="Brujah", v5_weakness=v5))
    assert make_test(game.player, trial, falls(*faces)).rolls.get().target == difficulty


def test_successes_add_up_to_five_and_reverse_newest_first(game):
    ada = vampire(game)
    trial = taunt(game, ada)
    assert make_test(game.player, trial, falls(4, 4, 4)).stage == "open"
    first = game.last_entry()
    assert make_test(game.player, trial, falls(4, 2, 2), will=True).stage == "passed"
    assert fresh(ada).willpower == 4
    with refused("already been settled"):
        make_test(game.player, trial, falls(4, 4, 4))
    with refused("relies on this"):
        undo(game, first)
    undo(game)
    assert (fresh(trial).successes, fresh(trial).stage, game.differences()) == (3, "open", [])


def test_failure_is_a_frenzy_that_she_can_steer_and_end(game):
    ada = vampire(game)
    make_test(game.player, taunt(game, ada), falls(2, 2, 3))
    assert (afflictions(game, ada), held(ada, "Humanity")) == (["Frenzy"], 7)
    steer(game.player, ada)
    end_affliction(game.player, ada, Condition.objects.get().pk)
    ended = game.last_entry()
    assert (fresh(ada).willpower, afflictions(game, ada)) == (4, [])
    with refused("not in frenzy"):
        steer(game.player, ada)
    give_in(game.player, taunt(game, ada))
    with refused("another frenzy"):
        undo(game, ended)


def test_a_botch_is_prolonged_until_staff_end_it(game):
    ada = vampire(game)
    make_test(game.player, taunt(game, ada), falls(1, 2, 3))
    game.turn()
    assert afflictions(game, ada) == ["Frenzy, prolonged"]
    with refused("not yours to end"):
        end_affliction(game.player, ada, Condition.objects.get().pk)
    end_affliction(game.narrator, ada, Condition.objects.get().pk)
    assert game.differences() == []


def test_a_live_retest_spends_a_virtue_for_the_night(live_game):
    game, ada = live_game, vampire(live_game)
    trial = taunt(game, ada)
    assert make_test(game.player, trial, LOSS).stage == "lost"
    with refused("has not beaten her"):
        walk_away(game.player, trial)
    assert make_test(game.player, trial, WIN).stage == "passed"
    # Self-Control 3 would hold a tie against 3 Traits, but she is down to 2.
    assert make_test(game.player, taunt(game, ada, "Physical provocation"), TIE).stage == "lost"
    game.turn()
    assert make_test(game.player, taunt(game, ada, "Physical provocation"), TIE).stage == "passed"


def test_a_live_frenzy_costs_no_humanity_and_may_leave_one_mark(live_game):
    game, ada = live_game, vampire(live_game, traits={"Humanity": 4})
    trial = make_test(game.player, taunt(game, ada), LOSS)
    assert make_test(game.player, trial, LOSS).stage == "failed"
    leave_mark(game.storyteller, trial, "bestial")
    assert (held(ada, "Bestial"), held(ada, "Humanity"), game.differences()) == (1, 4, [])
    with refused("already left one"):
        leave_mark(game.storyteller, trial, "Fugue")


def test_a_derangement_takes_hold_with_its_frenzy_unless_she_pays_and_wins(live_game):
    game, ada = live_game, vampire(live_game, traits={"Immortal Terror": 1})
    won = make_test(game.player, trigger(game.player, ada, "Immortal Terror"), WIN)
    assert won.rolls.get().purpose.startswith("Courage")
    assert (fresh(ada).willpower, afflictions(game, ada)) == (4, [])
    change_pool(game.player, ada, "willpower", -4)
    trial = trigger(game.player, ada, "Immortal Terror")
    with refused("takes 1 Willpower"):
        make_test(game.player, trial, WIN)
    give_in(game.player, trial)
    assert afflictions(game, ada) == ["In the grip of Immortal Terror", "Rötschreck"]


def test_a_temporary_derangement_can_be_triggered_on_terms_that_only_staff_set(either):
    ada = vampire(either)
    derange(either.storyteller, ada, "paranoia", temporary=True, reason="The letters")
    with refused("sets the terms"):
        trigger(either.player, ada, "Paranoia", level=1)
    trial = trigger(either.narrator, ada, "Paranoia", level=4, tied="rage")
    assert (trial.level, trial.tied, held(ada, "Paranoia")) == (4, "rage", 0)
    set_state(either.storyteller, ada, State.RETIRED, seen="in_play", reason="Gone")
    assert (fresh(trial).stage, either.differences()) == ("dropped", [])


def test_a_player_can_drop_her_own_provocation_but_not_one_from_staff(game):
    ada = vampire(game)
    assert walk_away(game.player, taunt(game, ada)).stage == "dropped"
    trial = provoke(game.narrator, ada, Peril.FEAR, "A torch")
    with refused("Staff called for this test"):
        walk_away(game.player, trial)
    assert walk_away(game.narrator, trial).stage == "dropped"


def test_a_sleeper_is_neither_provoked_nor_steered(game):
    ada = vampire(game)
    give_in(game.player, taunt(game, ada))
    set_state(game.storyteller, ada, State.TORPOR, seen="in_play", reason="Beaten")
    with refused("in torpor"):
        steer(game.player, ada)
    with refused("in torpor"):
        taunt(game, ada)
    page = words(game.client(game.player).get(game.url("beast", ada.pk)))
    assert "nothing stirs her" in page
    assert "Steer one turn" not in page
    assert "What provokes her" not in page
