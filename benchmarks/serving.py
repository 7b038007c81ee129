"""A real server in a process of its own, on loopback."""

import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.test import Client

from benchmarks.databases import ROOT, Database
from chronicle.models import User

HOST = "127.0.0.1"
PATIENCE_SECONDS = 120


@contextmanager
def served(database: Database) -> Iterator[int]:
    """Its port. A request waits there until the server has started."""
    with socket.create_server((HOST, 0), backlog=2048) as listener:
        # As `serve` does.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = listener.getsockname()[1]
        server = subprocess.Popen(
            [sys.executable, "-m", "benchmarks.one_server", str(listener.fileno())],
            cwd=ROOT,
            env=database.environment(),
            pass_fds=[listener.fileno()],
        )
    with server:
        try:
            yield port
        finally:
            server.terminate()


def session_cookie(user: User) -> str:
    client = Client()
    client.force_login(user)
    return f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"
