from datetime import date

import pytest

from chronicle.house_rules.services import change_rule
from chronicle.models import Role
from chronicle.refusal import Refusal
from downtime.rounds.nights_out import begin_night_out, grant_night_out
from downtime.rounds.reading import outing_of
from downtime.rounds.rules import Outing
from sheets.models import State
from tests.downtime.steps import BOTCH, bank, mark, next_roll, told, undo
from tests.support.filling import fill, words
from tests.support.game import Game, site_plan


@pytest.fixture
def game(live_game):
    yield live_game
    assert live_game.differences() == []


@pytest.fixture
def ada(game):
    """7 Social Traits and Etiquette 2 are 5 dice at the club."""
    return game.character(traits={("social", "Charming"): 7, "Etiquette": 2})


@pytest.fixture
def club(game):
    return game.town(site_plan("Club", ability="Etiquette"))[0]


def hers(game, character):
    return outing_of(game.chronicle, character)


def sets_out(game, character):
    begin_night_out(character.player, character, after=hers(game, character).used)
    return game.last_entry()


def uses(game, character, site, nights):
    for night in range(nights):
        if night:
            sets_out(game, character)
        bank(game, character, site, 1)


def grants(game, character, by=None):
    allowed = hers(game, character).allowed
    grant_night_out(by or game.storyteller, character, allowed=allowed, reason="She was ill")
    return game.last_entry()


def rule(game, setting, value):
    change_rule(game.storyteller, ("rounds", setting), value, reason="Agreed")


def test_she_may_use_all_four_in_one_sitting_each_with_its_own_count(game, ada, club):
    assert hers(game, ada).left == 4
    for left in (3, 2, 1, 0):
        assert next_roll(game, ada, club) == (5, 6)
        bank(game, ada, club, 1)
        assert (next_roll(game, ada, club), hers(game, ada).left) == ((4, 7), left)
        if left:
            sets_out(game, ada)
    with pytest.raises(Refusal, match=r"4 nights out for March\. More come on 1 April 1994, or a"):
        sets_out(game, ada)


def test_a_refused_round_names_the_way_forward(game, ada, club):
    rule(game, "nights_out", 2)
    for way in ("begin another night out: she has 1 left", "More come on 1 April 1994"):
        for _ in range(4):
            bank(game, ada, club, 1)
        with pytest.raises(Refusal, match=way):
            bank(game, ada, club, 1)
        if hers(game, ada).left:
            sets_out(game, ada)


def test_a_night_out_is_not_wasted_on_an_empty_count_or_a_stale_page(game, ada, club):
    with pytest.raises(Refusal, match="would gain her nothing"):
        sets_out(game, ada)
    uses(game, ada, club, 2)
    with pytest.raises(Refusal, match=r"none was spent\. She has 2 left"):
        begin_night_out(game.player, ada, after=1)


def test_the_nights_turning_neither_ends_a_night_out_nor_spends_one(game, ada, club):
    bank(game, ada, club, 1)
    game.turn()
    assert (next_roll(game, ada, club), hers(game, ada).left) == ((4, 7), 3)


def test_the_months_end_gives_her_four_afresh_and_carries_nothing_over(game, ada, club):
    game.turn(skip_to=date(1994, 3, 31))
    uses(game, ada, club, 2)
    grants(game, ada)
    turn, _ = game.turn()
    assert (next_roll(game, ada, club), hers(game, ada).left) == ((5, 6), 4)
    undo(game, turn)
    assert (next_roll(game, ada, club), hers(game, ada).left) == ((4, 7), 3)


def test_months_that_are_skipped_are_not_owed(game, ada, club):
    uses(game, ada, club, 1)
    game.turn(skip_to=date(1995, 3, 10))
    assert (next_roll(game, ada, club), hers(game, ada).left) == ((5, 6), 4)


@pytest.mark.parametrize(
    ("month", "returns"),
    [(date(1994, 12, 1), date(1995, 1, 1)), (date(1996, 2, 1), date(1996, 3, 1))],
)
def test_they_return_on_the_first_of_the_next_month(month, returns):
    assert Outing(month, ()).returns == returns


def test_a_keepers_notice_goes_by_the_calendar_and_not_by_nights_out(game, ada, club):
    game.roll(ada, club, BOTCH)
    sets_out(game, ada)
    assert next_roll(game, ada, club) == (5, 7)
    game.turn(skip_to=date(1994, 3, 8))
    assert next_roll(game, ada, club) == (5, 6)


def test_a_table_chronicle_keeps_nightly_rounds(db):
    table = Game()
    ada, site = table.character(), table.town()[0]
    assert hers(table, ada) is None
    assert "Nights out" not in table.client(table.player).get(table.url("site", site.pk)).text
    with pytest.raises(Refusal, match="Rounds are nightly"):
        begin_night_out(table.player, ada, after=0)


def test_switching_the_pace_mid_month_forgets_no_night_out_and_charges_none(game, ada, club):
    uses(game, ada, club, 2)
    rule(game, "pace", "nightly")
    assert next_roll(game, ada, club) == (3, 8)
    game.turn()
    assert next_roll(game, ada, club) == (5, 6)
    bank(game, ada, club, 1)
    rule(game, "pace", "nights out")
    assert (next_roll(game, ada, club), hers(game, ada).left) == ((4, 7), 2)


def test_a_storyteller_grants_another_as_an_override_and_she_is_told(game, ada, club):
    uses(game, ada, club, 4)
    url = f"{game.url('grant_night_out')}?as={ada.pk}"
    fill(game.client(game.storyteller), url, reason="She was ill")
    assert game.last_entry().override
    assert told(game.player)[-1] == "Ada has one more night out in March: She was ill"
    sets_out(game, ada)
    assert next_roll(game, ada, club) == (5, 6)


def test_a_grant_is_usable_after_the_allowance_is_cut_below_what_she_has_used(game, ada, club):
    uses(game, ada, club, 3)
    rule(game, "nights_out", 1)
    assert hers(game, ada).left == 0
    grants(game, ada)
    assert hers(game, ada).left == 1


def test_a_grant_is_refused_from_a_narrator_her_own_player_or_a_stale_page(game, ada):
    second = game.member("second", Role.STORYTELLER)
    with pytest.raises(Refusal, match="Only a storyteller"):
        grants(game, ada, game.narrator)
    with pytest.raises(Refusal, match="your own character"):
        grants(game, game.character("Bea", player=second), second)
    grants(game, ada)
    with pytest.raises(Refusal, match="has just become 5 nights out"):
        grant_night_out(second, ada, allowed=4, reason="She was ill")


def test_one_who_is_out_of_play_begins_no_night_out(game, ada, club):
    uses(game, ada, club, 1)
    mark(game, ada, State.TORPOR)
    with pytest.raises(Refusal, match="back into play"):
        sets_out(game, ada)


def test_reversing_her_only_round_gives_the_first_night_out_back(game, ada, club):
    undo(game, bank(game, ada, club, 1))
    assert hers(game, ada).left == 4


def test_a_night_out_reverses_once_its_rounds_have_and_her_old_count_returns(game, ada, club):
    uses(game, ada, club, 1)
    begun = sets_out(game, ada)
    made = bank(game, ada, club, 1)
    with pytest.raises(Refusal, match="Made the Rounds at Club"):
        undo(game, begun)
    undo(game, made)
    undo(game, begun)
    assert (next_roll(game, ada, club), hers(game, ada).left) == ((4, 7), 3)


def test_a_grant_that_she_has_used_is_not_reversed(game, ada, club):
    uses(game, ada, club, 4)
    grant, begun = grants(game, ada), sets_out(game, ada)
    with pytest.raises(Refusal, match="night out 5 of March 1994"):
        undo(game, grant)
    undo(game, begun)
    undo(game, grant)
    assert hers(game, ada).left == 0


def test_the_pages_show_what_is_left_when_they_return_and_what_another_would_do(game, ada, club):
    bank(game, ada, club, 1)
    bank(game, ada, club, 1)
    client = game.client(game.player)
    town, card = (words(client.get(url)) for url in (game.url("rounds"), game.url("site", club.pk)))
    for page in (town, card):
        assert "3 of 4 left" in page and "She has 4 again on 1 April 1994" in page
    assert "back 2 dice, and take 2 off its difficulty" in town
    assert "This night out 3 at 8" in card and "A new one 5 at 6" in card


def test_on_her_last_night_out_the_town_does_not_say_that_she_has_none(game, ada, club):
    uses(game, ada, club, 4)
    page = game.client(game.player).get(game.url("rounds")).text
    assert "Ada is on night out 4, with none left after it." in page
