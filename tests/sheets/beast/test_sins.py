import pytest

from chronicle.journal.writing import open_entry
from sheets.beast.derangements import leave_mark
from sheets.beast.frenzy import provoke
from sheets.beast.joins import waiting_for
from sheets.beast.models import Peril, Trial
from sheets.beast.sins import note_killing, note_sin
from sheets.beast.trials import call_for, give_in, make_test, overrule
from tests.sheets.beast.steps import LOSS, TIE, afflictions, falls, held, refused, undo, vampire
from tests.support.filling import form_on, words
from tests.support.game import fresh


def kill(game, character, **how):
    with open_entry(game.storyteller, "test.kill", "A death") as entry:
        note_killing(entry, character, "The clerk", **how)
    return Trial.objects.latest("pk")


def called(game, character, level):
    return call_for(game.narrator, note_sin(game.player, character, level, "A sin"))


def test_humanity_4_does_not_roll_for_a_killing_in_frenzy_but_does_for_planning_one(game):
    ada = vampire(game, traits={"Humanity": 4})
    assert kill(game, ada, planned=True).stage == "waiting"
    give_in(game.player, provoke(game.player, ada, Peril.RAGE, "Taunts"))
    for sin in (kill(game, ada), note_sin(game.player, ada, 4, "In a passion")):
        assert (sin.level, sin.stage) == (6, "noted")


@pytest.mark.parametrize(("humanity", "stage"), [(7, "waiting"), (6, "noted")])
def test_theft_waits_for_sessions_end_at_7_and_is_only_noted_below(game, humanity, stage):
    ada = vampire(game, traits={"Humanity": humanity})
    assert note_sin(game.player, ada, 7, "The till").stage == stage


def test_she_tests_only_once_staff_call_and_without_willpower(game):
    sin = note_sin(game.player, vampire(game), 7, "The till")
    with refused("waits for Session's End"):
        make_test(game.player, sin, falls(8, 8, 8))
    assert waiting_for(game.narrator)[0].what == "1 sin for Session's End"
    call_for(game.narrator, sin)
    assert waiting_for(game.player)[0].what == "Ada must test"
    with refused("Willpower buys no success"):
        make_test(game.player, sin, falls(8, 8, 8), will=True)


@pytest.mark.parametrize(
    ("faces", "humanity", "conscience"), [((8, 2, 2), 7, 3), ((7, 7, 7), 6, 3), ((1, 7, 7), 6, 2)]
)
def test_degeneration(game, faces, humanity, conscience):
    ada = vampire(game)
    make_test(game.player, called(game, ada, 7), falls(*faces))
    assert (held(ada, "Humanity"), held(ada, "Conscience")) == (humanity, conscience)
    undo(game)
    assert (held(ada, "Humanity"), held(ada, "Conscience"), game.differences()) == (7, 3, [])


def test_a_botch_owes_a_derangement_until_a_storyteller_names_it(game):
    ada = vampire(game)
    sin = make_test(game.player, called(game, ada, 7), falls(1, 2, 2))
    assert waiting_for(game.storyteller)[0].what == "Name Ada's derangement"
    leave_mark(game.storyteller, sin, "Fugue")
    assert (held(ada, "Fugue"), waiting_for(game.storyteller)) == (1, [])


def test_a_second_theft_needs_no_roll_once_the_first_has_cost_her(game):
    ada = vampire(game)
    first, second = called(game, ada, 7), called(game, ada, 7)
    make_test(game.player, first, falls(2, 2, 2))
    assert make_test(game.player, second, falls()).stage == "noted"
    overrule(game.storyteller, second, shown="noted", reason="From an orphan")
    assert game.last_entry().override
    assert make_test(game.player, second, falls(2, 2, 2)).stage == "failed"


def test_a_live_tie_passes_and_a_final_loss_costs_one_humanity(live_game):
    game, ada = live_game, vampire(live_game, traits={"Humanity": 3, "Conscience": 1})
    assert make_test(game.player, called(game, ada, 5), TIE).stage == "passed"
    sin = make_test(game.player, called(game, ada, 4), LOSS)
    assert (sin.stage, held(ada, "Humanity")) == ("lost", 3)
    make_test(game.player, sin, LOSS)
    assert (held(ada, "Humanity"), afflictions(game, ada)) == (2, ["Conscience spent on a retest"])
    assert make_test(game.player, called(game, ada, 2), LOSS).stage == "failed"


@pytest.mark.parametrize(
    ("humanity", "conscience", "level", "stage"),
    [(2, 3, 4, "noted"), (2, 4, 4, "waiting"), (3, 1, 5, "waiting"), (1, 1, 2, "waiting")],
)
def test_the_callous_skip_petty_sins_but_never_murder(
    live_game, humanity, conscience, level, stage
):
    ada = vampire(live_game, traits={"Humanity": humanity, "Conscience": conscience})
    assert note_sin(live_game.player, ada, level, "A sin").stage == stage


def test_a_path_tests_conviction_against_its_own_tenets(live_game):
    game, ada = live_game, vampire(live_game, traits={"Humanity": 3}, path="Path of Night")
    assert kill(game, ada).stage == "noted"
    sin = make_test(game.player, called(game, ada, 3), LOSS)
    assert sin.rolls.get().purpose == "Conviction against Sin"
    assert give_in(game.player, sin).verdict == "Path of Night falls to 2."


def test_at_0_she_passes_to_the_storytellers_and_a_reversal_gives_her_back(live_game):
    game, ada = live_game, vampire(live_game, traits={"Humanity": 1})
    sin, client = make_test(game.player, called(game, ada, 2), LOSS), game.client(game.player)
    key = form_on(client.get(game.url("trial", sin.pk)))["once"]
    page = client.post(game.url("trial_move", sin.pk), {"once": key, "move": "yield"}, follow=True)
    assert "lost to Wassail" in words(page)
    assert (fresh(ada).player, afflictions(game, ada)) == (None, ["Wassail"])
    undo(game)
    assert (fresh(ada).player, held(ada, "Humanity"), game.differences()) == (game.player, 1, [])
