"""`nightledger serve`, in processes of its own."""

import os
import signal
from pathlib import Path

import pytest
from django.db import connection

from chronicle.members.services import remove
from tests.hosting.installation import Installation
from tests.support.fights import Ring
from tests.support.waiting import PATIENCE


@pytest.fixture
def serve(transactional_db, tmp_path, settings):
    def serving(name="server", **variables):
        return Installation(
            tmp_path / name,
            DJANGO_SETTINGS_MODULE="tests.chronicle.push.toy_settings",
            NIGHTLEDGER_SECRET_KEY=settings.SECRET_KEY,
            DATABASE_URL=os.environ.get("DATABASE_URL", ""),
            TOY_DATABASE=str(connection.settings_dict["NAME"]),
            PGAPPNAME="toy",
        ).serving(**variables)

    return serving


def threads_of(server):
    return len(list(Path(f"/proc/{server.process.pid}/task").iterdir()))


def connections_held():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_stat_activity "
            "WHERE datname = current_database() AND application_name = 'toy'"
        )
        return cursor.fetchone()[0]


@pytest.mark.needs("postgres", "redis")
@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="counts threads in /proc")
def test_300_streams_opened_at_once_take_few_threads_and_connections(
    serve, read, session_of, game, settings
):
    members = [game.member(f"guest{n}") for n in range(30)]
    for member in members:
        session_of(member)
    ring = Ring(game, *(game.character(f"Of {each}", player=each) for each in members))
    path = ring.url("fight_stream")
    threads, connections = [], []
    with serve(REDIS_URL=settings.REDIS_URL) as server:
        readers = [read(server.address, member, path) for member in members * 10]
        for reader in readers:
            assert reader.is_live()
            threads.append(threads_of(server))
            connections.append(connections_held())
        ring.do("Remark", text="The lights go out.")
        assert ["The lights go out." in reader.html() for reader in readers] == [True] * 300
        print(f"Threads: {max(threads)} at most, {threads_of(server)} once all were open.")
        print(f"Connections: {max(connections)} at most.")
    assert max(threads) < 20
    assert 0 < max(connections) <= connection.settings_dict["OPTIONS"]["pool"]["max_size"]


@pytest.mark.needs("postgres", "redis")
def test_two_servers_both_deliver_and_both_hear_of_a_removal(serve, read, game, settings):
    url = settings.REDIS_URL
    with serve("one", REDIS_URL=url) as one, serve("two", REDIS_URL=url) as two:
        readers = [read(server.address, game.player) for server in (one, two)]
        assert all(reader.is_live() for reader in readers)
        assert read(one.address, game.player, "/c/canyon/board/write/both/").response.status == 200
        assert [reader.html() for reader in readers] == ["both", "both"]
        remove(game.storyteller, game.player)
        assert [reader.html() for reader in readers] == [None, None]


def test_a_fight_survives_a_restart(serve, read, game, settings):
    ring = Ring(game, game.character())
    ring.do("Begin", at=ring.scene.moment_stamp)
    seen = []
    for name in ("before", "after"):
        with serve(name, REDIS_URL=settings.REDIS_URL) as server:
            seen.append(read(server.address, game.player, ring.url("fight_stream")).html())
    assert "Your turn" in seen[0] and seen[0] == seen[1]


def test_a_server_with_a_stream_open_stops_cleanly_when_told(serve, read, game, settings):
    with serve(REDIS_URL=settings.REDIS_URL) as server:
        reader = read(server.address, game.player)
        assert reader.is_live()
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(PATIENCE) in (0, -signal.SIGTERM)
        assert reader.html() is None
        assert "ERROR" not in server.output
