"""Redis going wrong. Each test has a Redis of its own, to stop and start."""

import shutil
import signal
import socket
import subprocess
from contextlib import suppress

import pytest
from redis import Redis, RedisError

from chronicle.push import relay
from chronicle.push.news import Change, Update
from tests.chronicle.push.toy import STREAM
from tests.support.waiting import until

pytestmark = [
    pytest.mark.needs("redis"),
    pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server on the path"),
]


class OwnRedis:
    def __init__(self, folder):
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        until(self.answers)

    def answers(self):
        assert self.process.poll() is None
        with suppress(RedisError), Redis.from_url(self.url) as client:
            return client.ping()
        return False

    def stop(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def redis(tmp_path, settings):
    own = OwnRedis(tmp_path)
    own.start()
    settings.REDIS_URL = f"{own.url}/0"
    yield own
    own.stop()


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
