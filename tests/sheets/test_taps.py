"""Blood, Willpower and health, a tap at a time."""

import pytest

from sheets.models import State
from sheets.states.services import set_state
from sheets.vitals.display import vitals
from sheets.vitals.rules import Wounds
from tests.support.filling import said
from tests.support.game import fresh, post


def tap(game, character, *taps):
    """What her player is told after the last of them."""
    client, url = game.client(game.player), game.url("tap", character.pk)
    return [said(post(client, url, {"tap": each})) for each in taps][-1][-1]


def test_blood_stays_between_none_and_her_generations_most(either):
    ada = either.character(generation=12)
    assert tap(either, ada, "blood+") == "Ada can hold only 11 blood."
    assert tap(either, ada, *["blood-"] * 12) == "Ada has no blood left to spend."
    assert tap(either, ada, "blood+") == "Blood: 1."
    assert fresh(ada).blood == 1
    assert not either.differences()


def test_willpower_stays_between_none_and_her_rating(either):
    ada = either.character(traits={"Willpower": 2})
    assert tap(either, ada, "willpower+") == "Ada can hold only 2 Willpower."
    assert tap(either, ada, *["willpower-"] * 3) == "Ada has no Willpower left to spend."
    assert fresh(ada).willpower == 0


def test_a_wound_names_its_level_and_what_it_costs(game, live_game):
    assert tap(game, game.character(), "bashing+", "lethal+") == "Hurt, −1 die."
    assert tap(live_game, live_game.character(), *["lethal+"] * 3) == "Bruised, −1 on ties."


def test_a_tap_never_takes_her_past_a_full_track(either):
    ada, boxes = either.character(), {"table": 7, "live": 8}[either.chronicle.rulebook]
    assert "health track is full" in tap(either, ada, *["lethal+"] * (boxes + 1))
    assert "Blood tab" in tap(either, ada, "aggravated+")
    assert (fresh(ada).wounds, fresh(ada).state) == (Wounds(0, boxes, 0), State.IN_PLAY)
    assert not either.differences()


def test_only_damage_that_she_has_can_be_cleared(either):
    ada = either.character()
    assert tap(either, ada, "lethal+", "bashing-") == "Ada has no bashing damage."
    assert tap(either, ada, "lethal-") == "Unhurt."


@pytest.mark.parametrize("state", [State.RETIRED, State.DESTROYED])
def test_a_character_who_has_left_play_takes_no_taps(game, state):
    ada = game.character()
    set_state(game.storyteller, ada, state, seen=ada.state, reason="The end")
    assert tap(game, ada, "blood-") == f"Ada is {state.value}."
    assert fresh(ada).blood == 10


def test_a_tap_is_journaled_under_whoever_made_it(game):
    ada = game.character()
    post(game.client(game.narrator), game.url("tap", ada.pk), {"tap": "blood-"})
    entry = game.last_entry()
    assert entry.actor == game.narrator
    assert list(entry.lines.values_list("field", "before", "after")) == [("blood", 10, 9)]


@pytest.mark.parametrize(
    ("who", "taps", "pays"),
    [("player", True, True), ("narrator", True, False), ("auditor", False, False)],
)
def test_the_sheet_offers_only_the_taps_that_the_reader_may_use(game, who, taps, pays):
    html = game.client(getattr(game, who)).get(game.url("sheet", game.character().pk)).text
    assert ('name="tap"' in html, 'name="dollars"' in html) == (taps, pays)
    assert 'name="dollars" value="5"' not in html


def test_only_blood_is_drawn_as_drops(game, karmic_game):
    for each, shape in ((game, "drops"), (karmic_game, "sparks")):
        assert f'class="marks {shape}"' in vitals(each.player, each.character()).blood
