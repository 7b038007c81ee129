from uuid import uuid4

import pytest

from heritage.cards.box import the_box
from heritage.matches import computing, seats, services
from heritage.matches.models import Stage
from heritage.matches.reading import place_of, stamp_of, state_of
from heritage.table import boards
from heritage.table.sitting import written
from tests.support.game import fresh
from tests.support.heritage import a_legacy, a_match, any_move, heritage_game, play, to_turn_of


@pytest.fixture
def game(db):
    return heritage_game()


def send(game, member, match, move, **more):
    stamp = stamp_of(fresh(match), place_of(member, match))
    data = {"move": move, "stamp": stamp, "once": uuid4().hex} | more
    url = game.url("heritage_match", match.pk)
    return game.client(member).post(url, data, headers={"X-Live": "1"}).json()


def page(game, member, match, name="heritage_match"):
    return game.client(member).get(game.url(name, match.pk))


def test_the_computer_has_answered_by_the_time_that_her_turn_is_drawn_as_ended(game):
    match = to_turn_of(game.player, a_match(game.player))
    while state_of(match).round == 1:
        reply = send(game, game.player, match, written(any_move(match)))
        assert not reply["refusal"]
        match = fresh(match)
    assert match.waits_for == game.player
    assert "Since your last turn" in reply["html"]


def test_a_fault_in_the_computer_is_logged_and_her_move_stands(game, monkeypatch, caplog):
    match = to_turn_of(game.player, a_match(game.player))
    monkeypatch.setattr(computing, "_think", lambda *_: 1 / 0)
    while match.waits_for:
        reply = send(game, game.player, match, written(any_move(match)))
        assert not reply["refusal"]
        match = fresh(match)
    assert "The Automaton" in reply["html"].partition('id="dock"')[2].partition("</h2>")[0]
    assert "The computer could not move" in caplog.text


def test_a_tap_on_an_old_page_does_nothing_and_says_so(game):
    match = to_turn_of(game.player, a_match(game.player))
    reply = send(game, game.player, match, written(any_move(match)), stamp=0)
    assert "had moved on" in reply["refusal"]
    assert fresh(match).state == match.state


def test_a_hand_reaches_its_player_and_neither_her_rival_nor_the_storyteller(game):
    rival = game.member("rival")
    match = a_match(game.player, rival)
    hand = state_of(match).seats[place_of(game.player, match)].hand
    held = [f'id="held-{key}"' for key in hand]
    pushed = boards.Board(match).everyone().parts
    hers = pushed.pop(boards.audience_of(game.player.pk))
    assert all(each in hers for each in held)
    assert pushed.keys() == {boards.ONLOOKER, boards.audience_of(rival.pk)}
    others = [
        page(game, member, match, name).text
        for member in (rival, game.storyteller)
        for name in ("heritage_match", "heritage_match_stream")
    ]
    secrets = held + [f">{the_box().schemes[key].name}<" for key in hand]
    assert not [each for each in secrets for html in (*others, *pushed.values()) if each in html]


def test_a_secret_move_is_pushed_to_her_alone(game):
    match = a_match(game.player, game.member("rival"))
    update = boards.Board(match).everyone(only=place_of(game.player, match))
    assert list(update.parts) == [boards.audience_of(game.player.pk)]


def test_a_finished_game_shows_its_scores_who_gained_status_and_the_way_on(game):
    match = play(a_match(game.player))
    html = page(game, game.player, match).text
    assert match.stage == Stage.OVER
    assert html.count("Final score") == 2
    assert "known from now on as" in html
    assert "Play again" in html
    assert 'name="move"' not in html
    assert "Play again" not in page(game, game.storyteller, match).text


def test_an_abandoned_game_offers_no_move(game):
    match = to_turn_of(game.player, a_match(game.player))
    seats.abandon(game.player, match)
    html = page(game, game.player, match).text
    assert "This game was abandoned" in html
    assert 'name="move"' not in html


def test_a_game_that_is_still_gathering_leads_to_its_legacy(game):
    legacy = a_legacy(game.player)
    match = services.begin_match(game.player, legacy, open_seats=1)
    assert page(game, game.player, match).url == game.url("legacy", legacy.pk)


def test_a_form_sent_by_htmx_loads_the_table_whole_so_that_its_script_runs(game):
    url = game.url("heritage_match", a_match(game.player).pk)
    reply = game.client(game.player).get(url, headers={"HX-Request": "true"})
    assert reply["HX-Redirect"] == url
