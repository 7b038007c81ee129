from datetime import date

import pytest

from chronicle.house_rules.outline import ABSENT
from chronicle.models import Notice
from chronicle.refusal import Refusal
from salon.boons.seeing import harpy_of
from salon.offices import terms
from salon.offices.models import Tenure
from salon.offices.reading import holders
from salon.status.reading import permanent_of
from sheets.endings.services import announce
from sheets.models import State
from sheets.states.services import set_state
from tests.salon.offices.steps import (
    destroy,
    house_rule,
    kindred,
    last_term,
    officer,
    seat,
    traits,
    undo,
    uses,
)
from tests.support.game import Game, fresh

PRINCELY = ["Exalted", "Famous", "Well-Known"]


@pytest.fixture
def game(live_game):
    yield live_game
    assert not live_game.differences()


def test_a_prince_steps_down_her_three_office_traits_go_and_what_she_granted_stays(game):
    prince, bea = officer(game, "Prince", "Just"), kindred(game, "Bea")
    assert traits(prince.character) == sorted([*PRINCELY, "Just"])
    uses(game, prince, "Grant Status", bea, trait="Admired")

    terms.step_down(game.player, prince)

    assert traits(prince.character) == ["Just"]
    assert traits(bea) == ["Admired"]
    assert (fresh(prince).tenure, fresh(prince).ended) == (Tenure.STEPPED_DOWN, date(1994, 3, 1))
    with pytest.raises(Refusal, match="is over"):
        uses(game, prince, "Strip Status", bea)


def test_a_trait_of_her_own_outlasts_the_same_trait_from_an_office(game):
    sheriff = officer(game, "Sheriff", "Feared")
    assert traits(sheriff.character) == ["Feared", "Feared"]
    terms.remove(game.storyteller, sheriff, reason="Brutal")
    assert traits(sheriff.character) == ["Feared"]
    assert "no longer Sheriff" in Notice.objects.filter(member=game.player).latest("pk").text


@pytest.mark.parametrize(
    ("office", "details", "clan", "refusal"),
    [
        ("Prince", {}, "", "none is free"),
        ("Harpy", {"acknowledged": False}, "", "Only the Acknowledged"),
        ("Harpy", {"revealed": False}, "", "An office is public"),
        ("Primogen", {}, "Ventrue", "does not claim to be Ventrue"),
    ],
)
def test_an_appointment_against_the_rules_needs_an_override(game, office, details, clan, refusal):
    officer(game, "Prince")
    bea = kindred(game, "Bea", **details)
    with pytest.raises(Refusal, match=refusal):
        seat(game, bea, office, clan=clan)

    seat(game, bea, office, clan=clan, override=True)

    assert game.last_entry().override
    assert refusal in game.last_entry().detail["departures"][0]


def test_a_house_may_allow_two_offices_and_unacknowledged_officers(game):
    her = officer(game, "Sheriff").character
    with pytest.raises(Refusal, match="Nobody holds two offices"):
        seat(game, her, "Scourge")
    house_rule(game, "offices.one_office_each", False)
    house_rule(game, "offices.needs_acknowledgment", False)
    seat(game, her, "Scourge")
    seat(game, kindred(game, "Stray", acknowledged=False), "Harpy")
    assert traits(her) == ["Feared", "Feared"]
    with pytest.raises(Refusal, match="already Scourge"):
        seat(game, her, "Scourge", override=True)


def test_each_clan_has_its_own_primogen(game):
    officer(game, "Primogen", name="Ada")
    assert str(officer(game, "Primogen", name="Bea", clan="Ventrue")) == "Ventrue Primogen"
    with pytest.raises(Refusal, match="Brujah Primogen has 1 seat"):
        seat(game, kindred(game, "Cy"), "Primogen", clan="brujah")


@pytest.mark.parametrize("who", ["narrator", "auditor", "player"])
def test_only_a_storyteller_appoints_or_removes(game, who):
    term, member = officer(game, "Harpy", player=None), getattr(game, who)
    with pytest.raises(Refusal, match="Only a storyteller"):
        terms.appoint(member, kindred(game, "Bea"), "Prince", reason="Why not")
    with pytest.raises(Refusal, match="Only a storyteller"):
        terms.remove(member, term, reason="Why not")
    with pytest.raises(Refusal, match="not yours"):
        terms.step_down(member, term)


def test_seating_her_own_character_is_flagged_but_the_calendar_unseating_her_is_not(game):
    seat(game, kindred(game, "Mine", player=game.storyteller), "Harpy", until=date(1994, 3, 1))
    assert game.last_entry().own_character
    assert not game.turn()[0].own_character


def test_a_term_ends_when_its_last_night_is_turned_and_returns_if_that_is_reversed(game):
    her = kindred(game, "Ada", player=game.player)
    term = seat(game, her, "Harpy", until=date(1994, 3, 2))
    game.turn()
    assert harpy_of(game.player) == her

    night, _ = game.turn()

    assert (fresh(term).tenure, fresh(term).ended) == (Tenure.EXPIRED, date(1994, 3, 2))
    assert traits(her) == [] and not harpy_of(game.player)
    assert game.client(game.player).get(game.url("night", night.pk)).status_code == 200
    undo(game, night)
    assert fresh(term).is_held and traits(her) == ["Influential"]


def test_skipping_past_the_last_night_ends_the_term_on_that_night(game):
    term = officer(game, "Harpy")
    terms.set_last_night(game.storyteller, term, date(1994, 3, 5), reason="A week")
    game.turn(skip_to=date(1994, 4, 1))
    assert fresh(term).ended == date(1994, 3, 5)


def test_a_last_night_cannot_be_in_the_past(game):
    with pytest.raises(Refusal, match="before tonight"):
        seat(game, kindred(game, "Ada"), "Harpy", until=date(1994, 2, 28))


@pytest.mark.parametrize("go_too", [True, False])
def test_deputies_leave_with_their_sheriff_unless_the_house_says_otherwise(game, go_too):
    if not go_too:
        house_rule(game, "offices.appointees_go_too", False)
    sheriff = officer(game, "Sheriff")
    uses(game, sheriff, "Name a deputy", kindred(game, "Bea"))
    terms.step_down(game.player, sheriff)
    assert last_term().tenure == (Tenure.LAPSED if go_too else Tenure.HELD)


def test_an_announced_end_empties_her_seat_and_reversing_it_fills_it(game):
    prince = officer(game, "Prince")
    destroy(game, prince.character, announce=True)
    assert (fresh(prince).tenure, traits(prince.character)) == (Tenure.LEFT_PLAY, [])
    undo(game)
    assert fresh(prince).is_held and traits(prince.character) == PRINCELY


def test_an_unannounced_end_stops_her_powers_and_the_rest_waits_for_the_news(game):
    sheriff = officer(game, "Sheriff")
    uses(game, sheriff, "Name a deputy", kindred(game, "Bea"))
    destroy(game, sheriff.character, announce=False)
    assert holders(game.chronicle.pk, "Sheriff") == []
    assert traits(sheriff.character) == ["Feared"] and last_term().is_held

    announce(game.storyteller, sheriff.character)

    assert traits(sheriff.character) == [] and last_term().tenure == Tenure.LAPSED


def test_staff_can_fill_the_seat_of_someone_whose_end_is_unannounced(game):
    old = officer(game, "Prince")
    destroy(game, old.character, announce=False)
    officer(game, "Prince", name="Usurper")
    assert not game.last_entry().override
    assert traits(old.character) == [] and not fresh(old).is_seen


def test_someone_brought_back_to_play_does_not_keep_her_offices_traits(game):
    her = officer(game, "Prince").character
    destroy(game, her, announce=False)
    set_state(game.storyteller, her, State.IN_PLAY, seen=State.DESTROYED, reason="Ashes lie")
    game.turn()
    assert traits(her) == []


def test_reversing_an_appointment_leaves_no_trace_but_waits_for_her_acts(game):
    prince = officer(game, "Prince")
    appointment = game.last_entry()
    uses(game, prince, "Acknowledge", kindred(game, "Bea", acknowledged=False))
    with pytest.raises(Refusal, match="relies on this"):
        undo(game, appointment)
    undo(game)
    undo(game, appointment)
    assert (fresh(prince).tenure, traits(prince.character)) == ("", [])


def test_a_resignation_cannot_be_reversed_once_the_seat_is_filled(game):
    terms.step_down(game.player, officer(game, "Prince"))
    resignation = game.last_entry()
    officer(game, "Prince", name="Usurper")
    with pytest.raises(Refusal, match="Usurper has become Prince since"):
        undo(game, resignation)
    undo(game)
    undo(game, resignation)
    assert [her.name for her in holders(game.chronicle.pk, "Prince")] == ["The Prince"]


def test_an_extension_cannot_be_reversed_after_the_old_last_night(game):
    term = seat(game, kindred(game, "Ada"), "Harpy", until=date(1994, 3, 1))
    terms.set_last_night(game.storyteller, term, None, reason="For good")
    extension = game.last_entry()
    game.turn()
    with pytest.raises(Refusal, match="would have ended on 1 March 1994"):
        undo(game, extension)


def test_a_chronicle_adds_an_office_and_its_traits_still_go_after_it_is_abolished(game):
    titles = game.chronicle.book.offices.model_dump(mode="json")["titles"]
    warden = {"traits": ["Just"], "powers": ["Acknowledge"]}
    house_rule(game, "offices.titles", {**titles, "Warden": warden})
    term, bea = officer(game, "Warden"), kindred(game, "Bea", acknowledged=False)
    uses(game, term, "Acknowledge", bea)
    assert fresh(bea).acknowledged and traits(term.character) == ["Just"]

    house_rule(game, "offices.titles.Warden", ABSENT)

    assert "abolished" in game.client(game.player).get(game.url("office"), {"name": "Warden"}).text
    terms.step_down(game.player, term)
    assert traits(term.character) == []


def test_on_a_table_sheet_an_office_gives_titles_and_no_dots(db):
    game = Game()
    her = officer(game, "Prince", "a dot").character
    assert permanent_of(her) == 1
    assert set(PRINCELY) < set(traits(her))
