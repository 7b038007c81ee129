"""The real ASGI application under uvicorn. pytest-django's `live_server` cannot hold a stream.

A browser test's module imports both fixtures, and `visit` then goes to this server.
"""

import socket
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

# Here, not in the server's thread: it sets up logging again, which would unhook `caplog`.
import chronicle.asgi  # noqa: F401
from chronicle.push.server import Server
from tests.support.waiting import PATIENCE, until


@contextmanager
def serving():
    """In a thread, so that it shares the test's database, settings and patches."""
    server = Server()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            until(lambda: server.started or not thread.is_alive())
            assert server.started
            yield SimpleNamespace(url=url)
        finally:
            server.should_exit = True
            thread.join(PATIENCE)


@pytest.fixture
def asgi_server(transactional_db):
    with serving() as server:
        yield server


@pytest.fixture
def browser_context_args(asgi_server):
    return {"base_url": asgi_server.url, "reduced_motion": "reduce", "timezone_id": "UTC"}
