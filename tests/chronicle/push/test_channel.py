"""Streams from a real server: over Redis when there is one, and otherwise in process."""

import gzip
import threading

import pytest
from django.db import connection, transaction

from chronicle.members.services import appoint, remove
from chronicle.models import Role
from chronicle.push import channel
from chronicle.push.hub import hub
from chronicle.push.publishing import Update, publish
from chronicle.refusal import Refusal
from tests.chronicle.push.toy import STREAM, say
from tests.support.waiting import PATIENCE, until


@pytest.fixture
def watch(asgi_server, read):
    return lambda *arguments: read(asgi_server.url, *arguments)


def test_each_reader_gets_a_snapshot_and_then_her_own_part(watch, game):
    player, narrator = watch(game.player), watch(game.narrator)
    assert [player.html(), narrator.html()] == ["first", "first"]
    say(2, narrator="secret", onlooker="first")
    assert narrator.html() == "secret"
    publish("/elsewhere/", lambda: Update(9, {"onlooker": "another page"}))
    say(3, onlooker="third")
    assert [player.html(), narrator.html()] == ["third", "third"]


def test_a_stream_is_neither_stored_nor_buffered_and_says_nothing_of_itself(watch, game, board):
    board.html = "long enough to compress " * 50
    response = watch(game.player).response
    assert response.headers.get_all("Cache-Control") == ["no-store"]
    assert response.headers["X-Accel-Buffering"] == "no"
    assert not {"content-length", "content-encoding"} & {name.lower() for name in response.headers}
    assert "onlooker" not in str(response.headers)
    sent = f"event: snapshot\ndata: {board.html}\n\nevent: heartbeat\ndata: .\n\n".encode()
    assert response.read(len(sent)) == sent


def test_other_responses_pass_through(watch, game):
    assert watch(None).response.headers["Location"].startswith("/accounts/login/")
    assert watch(game.player, "/c/nowhere/board/stream/").response.status == 404
    for _ in range(channel.OPENING_AT_ONCE + 1):
        page = watch(game.player, "/c/canyon/board/").response.read()
        assert b"first</div>" in gzip.decompress(page)
    assert until(lambda: not hub.listeners)


@pytest.mark.needs("postgres")
def test_an_error_page_gives_its_connection_back(watch, game):
    def lent():
        stats = connection.pool.get_stats()
        return stats["pool_size"] - stats["pool_available"]

    assert watch(game.player, "/c/canyon/settings/").response.status == 403
    # The one is this test's own.
    assert until(lambda: lent() == 1)


def test_a_change_made_while_the_view_runs_is_not_lost(watch, game, board):
    def change():
        board.show("second")
        until(lambda: any(each.waiting for each in list(hub.listeners)))

    board.meanwhile = change
    reader = watch(game.player)
    assert [reader.html(), reader.html()] == ["first", "second"]


def test_only_what_commits_is_published(watch, game):
    reader = watch(game.player)
    assert reader.is_live()
    with pytest.raises(Refusal), transaction.atomic():
        say(9, onlooker="rolled back")
        raise Refusal("No.")
    with transaction.atomic():
        state = ["before"]
        publish(STREAM, lambda: Update(2, {"onlooker": state[0]}))
        state[0] = "committed"
    assert reader.html() == "committed"


def test_a_render_that_fails_is_logged_and_fails_no_command(transactional_db, caplog):
    with transaction.atomic():
        publish(STREAM, lambda: 1 / 0)
    assert "division by zero" in caplog.text


def test_removal_ends_her_stream_and_no_other(watch, game):
    player, narrator = watch(game.player), watch(game.narrator)
    assert player.is_live() and narrator.is_live()
    remove(game.storyteller, game.player)
    say(2, onlooker="after")
    assert [player.html(), narrator.html()] == [None, "after"]
    assert watch(game.player).response.status == 404


def test_a_new_role_ends_her_stream(watch, game):
    narrator = watch(game.narrator)
    assert narrator.is_live()
    appoint(game.storyteller, game.narrator, Role.PLAYER)
    say(2, narrator="secret")
    assert narrator.html() is None


def test_removal_while_her_view_runs_ends_her_stream(watch, game, board):
    board.meanwhile = lambda: remove(game.storyteller, game.player)
    reader = watch(game.player)
    assert [reader.html(), reader.html()] == ["first", None]


def test_heartbeats_keep_coming(watch, game, monkeypatch):
    monkeypatch.setattr(channel, "HEARTBEAT_SECONDS", 0.01)
    reader = watch(game.player)
    assert [reader.event()[0] for _ in range(4)] == ["snapshot", *["heartbeat"] * 3]


def test_a_stream_ends_of_old_age(watch, game, monkeypatch):
    monkeypatch.setattr(channel, "LIFE_SECONDS", (0.01, 0.02))
    reader = watch(game.player)
    assert [reader.html(), reader.html()] == ["first", None]


def test_one_stream_too_many_is_refused_until_another_closes(watch, game):
    readers = [watch(game.player) for _ in range(12)]
    assert all(reader.is_live() for reader in readers)
    refused = watch(game.player).response
    assert (refused.status, b"12 live pages" in refused.read()) == (429, True)
    readers[0].close()
    until(lambda: len(hub.listeners) == 11)
    assert watch(game.player).is_live()
    assert watch(game.narrator).is_live()


def test_readers_who_leave_before_their_answer_leave_nothing_behind(watch, game, board):
    gate, inside = threading.Event(), []
    board.meanwhile = lambda: (inside.append(1), gate.wait(PATIENCE))
    readers = [watch(game.player) for _ in range(10)]
    until(lambda: len(hub.listeners) == 10 and len(inside) >= channel.OPENING_AT_ONCE)
    entered = len(inside)
    for reader in readers:
        reader.close()
    gate.set()
    until(lambda: not hub.listeners)
    assert entered == channel.OPENING_AT_ONCE
    assert watch(game.player).is_live()
