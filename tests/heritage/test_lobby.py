"""The lobby and a legacy's page, as each member meets them."""

from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from desk.demo.lives import heritage as demo
from desk.demo.past import Troupe
from heritage.matches import forms, seats, services
from heritage.matches.models import Legacy, Match
from heritage.matches.reading import chairs_of
from tests.support.filling import fill, words
from tests.support.game import fresh, post
from tests.support.heritage import a_legacy, a_match, heritage_game, play, to_turn_of


@pytest.fixture
def game(db):
    return heritage_game()


def lobby(game, member):
    return words(game.client(member).get(game.url("heritage")))


def test_one_tap_deals_a_practice_game_that_only_she_sees_listed(game):
    reply = post(game.client(game.player), game.url("heritage_learn"))
    match = Match.objects.get()
    assert (reply.url, match.stage) == (game.url("heritage_match", match.pk), "playing")
    assert "Your own" in lobby(game, game.player)
    assert "Nobody has started one yet" in lobby(game, game.narrator)
    assert "Learn against" not in lobby(game, game.auditor)


def test_the_lobby_says_whose_move_it_is_and_who_may_sit(game):
    to_turn_of(game.player, a_match(game.player, game.narrator))
    services.begin_match(game.player, a_legacy(game.player), invited=[game.narrator], open_seats=1)
    assert "Your move" in lobby(game, game.player)
    assert all(each in lobby(game, game.narrator) for each in ("Player to move", "You are invited"))
    assert "1 open seat" in lobby(game, game.storyteller)
    assert "open seat" not in lobby(game, game.auditor)


def test_the_next_games_form_offers_the_last_table_again(game):
    last = play(a_match(game.player, game.narrator, computers=1, live=True))
    client, url = game.client(game.narrator), game.url("legacy", last.legacy_id)
    page = words(client.get(url))
    assert all(each.name in page for each in last.legacy.vampires.all())
    fill(client, url)
    match = Match.objects.get(number=2)
    assert (match.live, match.clans_dealt, match.host) == (True, True, game.narrator)
    assert {c.player for c in chairs_of(match)} == {c.player for c in chairs_of(last)}


def test_a_gathering_page_is_sent_again_only_when_a_seat_has_changed(game):
    match = services.begin_match(game.player, a_legacy(game.player), open_seats=2)
    client, url = game.client(game.player), game.url("legacy", match.legacy_id)
    seen = {"seating": client.get(url).context["now"].seating}
    assert client.get(url, seen).status_code == 204
    seats.sit_down(game.narrator, match)
    assert "Narrator" in words(client.get(url, seen))


def test_a_legacy_is_renamed_by_its_host_and_not_by_a_guest(game):
    legacy = a_match(game.player, game.narrator).legacy
    url = game.url("legacy", legacy.pk)
    assert "Only its host" in words(post(game.client(game.narrator), url, {"name": "Mine"}))
    post(game.client(game.player), url, {"name": "Old Blood"})
    assert fresh(legacy).name == "Old Blood"


def test_the_demo_of_one_player_has_vampires_and_a_game_that_waits_for_her(db):
    game = heritage_game("penance")
    demo.play(Troupe(game.storyteller, game.narrator, [(game.player, None)], None), Random(1))
    over, waiting = Match.objects.order_by("number")
    assert (over.stage, waiting.waits_for) == ("over", game.player)
    assert Legacy.objects.get().vampires.exists()
    assert not game.differences()


def test_both_pages_make_as_many_queries_for_several_games_as_for_one(game):
    legacy, client = a_legacy(game.player), game.client(game.player)

    def grow_and_count(n):
        host = game.member(f"elder{n}")
        play(a_match(game.player, host, legacy=legacy))
        services.begin_match(host, a_legacy(host), invited=[game.player], open_seats=1)
        with CaptureQueriesContext(connection) as made:
            for url in (game.url("heritage"), game.url("legacy", legacy.pk), game.url("home")):
                assert client.get(url).status_code == 200
        return len(made)

    assert grow_and_count(1) == grow_and_count(2) == grow_and_count(3)


def test_a_large_chronicle_is_searched_for_players_and_keeps_the_seats_filled(game, monkeypatch):
    monkeypatch.setattr(forms, "OFFERED", 1)
    zoe, client = game.member("zoe"), game.client(game.player)
    url = game.url("legacy", a_legacy(game.player).pk)

    def offered(query=""):
        form = client.get(url + query).context["form"]
        return [each.name for each in form.members.values()], form["seat2"].value()

    assert offered() == (["Narrator"], "open")
    assert offered("?q=zo") == (["Zoe"], "open")
    assert offered(f"?q=story&seat2={zoe.pk}") == (["Storyteller", "Zoe"], str(zoe.pk))
    post(client, url, {"kind": "custom", "pace": "slow", "clans": "dealt", "seat2": zoe.pk})
    assert zoe.pk in [chair.player.member_id for chair in chairs_of(Match.objects.get())]
