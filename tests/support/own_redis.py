"""A Redis for one test, to stop and start. Its module imports the fixture and the marks."""

import shutil
import socket
import subprocess
from contextlib import suppress

import pytest
from redis import Redis, RedisError

from tests.support.waiting import until

NEEDS_REDIS = [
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


@pytest.fixture(name="redis")
def own_redis(tmp_path, settings):
    own = OwnRedis(tmp_path)
    own.start()
    settings.REDIS_URL = f"{own.url}/0"
    yield own
    own.stop()
