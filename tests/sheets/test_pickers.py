"""Choosing among more characters and members than a page lists."""

import re

import pytest

from sheets.roster import ticking
from tests.support.game import fresh, post

TERMS = {"amount": 2, "category": "Story", "earned_on": "2020-02-02", "reason": "Played"}


@pytest.fixture
def cast(game, monkeypatch):
    monkeypatch.setattr(ticking, "AT_ONCE", 2)
    return [*map(game.character, ("Ada", "Bea", "Cy")), game.character("Dee", player=None)]


def offered(page):
    return re.findall(r'name="characters" value="\d+"( checked)?[^>]*><span>(\w+)', page.text)


@pytest.mark.parametrize("route", ["award", "new_rumour"])
def test_a_search_finds_those_whom_a_long_list_leaves_out(game, cast, route):
    client, url = game.client(game.storyteller), game.url(route)
    page = client.get(url)
    assert offered(page) == [("", "Ada"), ("", "Bea")]
    assert "Search to find the others" in page.text
    assert offered(client.get(url + "?q=dee")) == [("", "Dee")]
    refused = post(client, url, {"characters": [cast[3].pk]})
    assert offered(refused) == [(" checked", "Dee"), ("", "Ada"), ("", "Bea")]


def test_an_award_to_every_players_character_reaches_those_not_listed(game, cast):
    client, url = game.client(game.storyteller), game.url("award")
    post(client, url, {"all_played": "on", **TERMS})
    assert [fresh(her).xp_earned for her in cast] == [2, 2, 2, 0]
    post(client, url, {"all_played": "on", "characters": [cast[0].pk, cast[3].pk], **TERMS})
    assert [fresh(her).xp_earned for her in cast] == [4, 4, 4, 2]


def test_an_award_to_every_players_character_is_refused_when_there_is_none(game):
    game.character(player=None)
    page = post(game.client(game.storyteller), game.url("award"), {"all_played": "on", **TERMS})
    assert "No player has a character in play" in page.text


def test_players_who_share_a_name_are_suggested_and_kept_apart(game):
    twin = game.member("twin")
    type(twin).objects.filter(pk=twin.pk).update(name="player")
    ada, client = game.character(player=fresh(twin)), game.client(game.storyteller)
    names = client.get(game.url("suggest_player") + "?q=play").json()["names"]
    assert names == ["Player (canyon-player)", "player (canyon-twin)"]
    page = client.get(game.url("edit_character", ada.pk))
    assert page.context["form"]["player_id"].value() == names[1]
