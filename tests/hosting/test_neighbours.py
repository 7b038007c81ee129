"""A proxy or a Redis on the same machine."""

import asyncio
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from chronicle.accounts.counts import SharedCounts, line_to
from chronicle.push import relay
from chronicle.push.server import Server

VISITOR = "203.0.113.7"


def run(coroutine):
    # A browser test leaves a loop running in the main thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


@pytest.mark.parametrize(
    ("allowed", "sender", "seen"),
    [
        (None, "127.0.0.1", ("https", VISITOR)),
        (None, "192.0.2.9", ("http", "192.0.2.9")),
        ("", "127.0.0.1", ("http", "127.0.0.1")),
    ],
)
def test_only_a_proxy_on_this_machine_is_believed_unasked(monkeypatch, allowed, sender, seen):
    monkeypatch.delenv("FORWARDED_ALLOW_IPS", raising=False)
    if allowed is not None:
        monkeypatch.setenv("FORWARDED_ALLOW_IPS", allowed)

    async def site(scope, receive, send):
        return scope["scheme"], scope["client"][0]

    config = Server().config
    config.app = site
    config.load()
    forwarded = f"198.51.100.9, {VISITOR}".encode()
    headers = [(b"x-forwarded-proto", b"https"), (b"x-forwarded-for", forwarded)]
    scope = {"type": "http", "scheme": "http", "client": (sender, 5123), "headers": headers}

    assert run(config.loaded_app(scope, None, None)) == seen


@pytest.fixture
def socket_url():
    # pytest's own folders are too deep for a socket's name.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        path = Path(folder, "redis.sock")
        command = ["redis-server", "--port", "0", "--unixsocket", path, "--save", ""]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as redis:
            try:
                assert any("accept connections" in line for line in redis.stdout)
                yield f"redis+socket://{path}?virtual_host=2"
            finally:
                redis.kill()


@pytest.mark.needs("redis")
@pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server on the path")
def test_live_pages_and_sign_in_counts_reach_a_redis_on_a_socket(socket_url):
    async def listen():
        return await relay.Subscriber(socket_url).is_listening()

    assert run(listen())
    SharedCounts(socket_url, {}).set("guesses", 1)
    assert line_to(socket_url).client.info("keyspace")["db2"]["keys"] == 1
