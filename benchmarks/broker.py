"""A Redis for the run alone, so that no installation's queue or streams can hear it."""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

TRIES = 100


@contextmanager
def own_redis() -> Iterator[str]:
    """Its URL, or nothing where `redis-server` is not installed."""
    if not shutil.which("redis-server"):
        print("benchmarks: redis-server is not installed; running without it.", file=sys.stderr)
        yield ""
        return
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            _wait_for(port)
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            server.terminate()


def _wait_for(port: int) -> None:
    for _ in range(TRIES):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
            return
        time.sleep(0.1)
    sys.exit("benchmarks: redis-server did not start.")
