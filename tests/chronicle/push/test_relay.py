"""Redis going wrong. Each test has a Redis of its own, to stop and start."""

import signal

import pytest
from redis import Redis

from chronicle.push import relay
from chronicle.push.news import Change, Update
from tests.chronicle.push.toy import STREAM
from tests.support.own_redis import NEEDS_REDIS, own_redis  # noqa: F401
from tests.support.waiting import until

pytestmark = NEEDS_REDIS


@pytest.fixture
def watch(redis, asgi_server, read, game):
    return lambda: read(asgi_server.url, game.player)


def test_streams_end_with_redis_and_work_again_when_it_is_back(redis, watch, board, caplog):
    before = watch()
    assert before.is_live()
    board.show("second")
    assert before.html() == "second"

    redis.stop()
    assert before.html() is None
    board.show("while down")
    assert "Only this process's live pages were told" in caplog.text
    during = watch()
    assert [during.event(), during.event()] == [("snapshot", "while down"), None]

    redis.start()
    after = until(lambda: (reader := watch()).is_live() and reader)
    board.show("back")
    assert after.html() == "back"


def test_a_dropped_subscription_ends_streams_though_redis_is_up(redis, watch):
    readers = [watch(), watch()]
    assert all(reader.is_live() for reader in readers)
    with Redis.from_url(redis.url) as client:
        assert client.client_kill_filter(_type="pubsub") == 1
    assert [reader.html() for reader in readers] == [None, None]


def test_a_quiet_redis_is_pinged_and_one_that_hangs_ends_streams(redis, watch, board, monkeypatch):
    monkeypatch.setattr(relay, "QUIET_SECONDS", 1)
    reader = watch()
    assert reader.is_live()
    with Redis.from_url(redis.url) as client:
        client.config_resetstat()
        until(lambda: client.info("commandstats").get("cmdstat_ping", {}).get("calls", 0) >= 2)
    board.show("second")
    assert reader.html() == "second"
    redis.process.send_signal(signal.SIGSTOP)
    assert reader.html() is None


def test_an_installation_on_another_database_number_is_not_heard(redis, watch, board):
    reader = watch()
    assert reader.is_live()
    relay.send(f"{redis.url}/1", Change(STREAM, Update(9, {"onlooker": "theirs"})))
    board.show("ours")
    assert reader.html() == "ours"
