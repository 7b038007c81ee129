"""An installation for the run alone: its folder, its ports and its servers."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.soak.processes import Process
from benchmarks.soak.waiting import Stuck

ROOT = Path(__file__).resolve().parents[2]
HOST = "127.0.0.1"
# Nothing else is passed on, so no variable can name a real database, broker or mail server.
INHERITED = ("PATH", "LD_LIBRARY_PATH")
TICK_SECONDS = 2


class Rig:
    postgres: Process
    redis: Process
    worker: Process

    def __init__(self, folder: Path, cleanup: ExitStack, *, sqlite: bool, webs: int) -> None:
        self.folder, self.logs, self.hosted = folder, folder / "logs", not sqlite
        self.logs.mkdir()
        self.processes: list[Process] = []
        self._cleanup = cleanup
        self.environment = {name: os.environ[name] for name in INHERITED if name in os.environ} | {
            "HOME": str(folder),
            "LC_ALL": "C.UTF-8",
            "PYTHONPATH": str(ROOT),
            "PYTHONUNBUFFERED": "1",
            "DJANGO_SETTINGS_MODULE": "benchmarks.soak.settings",
            "NIGHTLEDGER_DATA": str(folder / "data"),
            "NIGHTLEDGER_TICK": str(TICK_SECONDS),
        }
        if self.hosted:
            self._start_postgres()
            self._start_redis()
        self.ports = [self._port() for _ in range(webs if self.hosted else 1)]
        serve = [sys.executable, str(ROOT / "manage.py"), "serve", "--port"]
        self.webs = [
            self._add(f"web{number}", [*serve, str(port)], "Nightledger is at")
            for number, port in enumerate(self.ports, 1)
        ]
        self._ours = [*self.webs]
        if self.hosted:
            celery = [sys.executable, "-m", "celery", "--app", "chronicle"]
            work = [*celery, "worker", "--concurrency=3", "--loglevel=INFO"]
            self.worker = self._add("worker", work, " ready.")
            beat = self._add("beat", [*celery, "beat", "--loglevel=INFO"], "beat: Starting")
            self._ours += [self.worker, beat]

    def start_nightledger(self) -> None:
        for each in self._ours:
            each.launch()
        for each in self._ours:
            each.wait_until_ready()

    def stop_nightledger(self) -> None:
        for each in self._ours:
            each.kill()

    def check_alive(self) -> None:
        for each in self.processes:
            each.check_alive()

    def _add(self, name: str, command: list[str], greeting: str, **more: Any) -> Process:
        log = self.logs / f"{name}.log"
        self.processes.append(Process(name, command, greeting, log, self.environment, **more))
        self._cleanup.callback(self.processes[-1].kill)
        return self.processes[-1]

    def _port(self) -> int:
        # Held, though never listened on, so that no stranger is given it while its server is down.
        held = self._cleanup.enter_context(socket.socket())
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind((HOST, 0))
        return int(held.getsockname()[1])

    def _start_postgres(self) -> None:
        tools, cluster, port = postgres_tools(), self.folder / "postgres", self._port()
        if not tools:
            raise Stuck("PostgreSQL's initdb is not installed. Install it, or use --sqlite.")
        cluster.mkdir()
        owner: dict[str, Any] = {}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(cluster, nobody.pw_uid, nobody.pw_gid)
            owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        # The cluster need not outlive a power cut, but the server keeps its own fsync.
        initdb = [
            str(tools / "initdb"),
            "-D",
            str(cluster),
            "-U",
            "soak",
            "-A",
            "trust",
            "--no-sync",
        ]
        made = subprocess.run(
            initdb, cwd=cluster, env=self.environment, capture_output=True, text=True, **owner
        )
        if made.returncode:
            raise Stuck(f"initdb failed: {made.stderr.strip()}")
        self.postgres = self._add(
            "postgres",
            [str(tools / "postgres"), "-D", str(cluster), "-h", HOST, "-p", str(port), "-k", ""],
            "ready to accept connections",
            options=owner,
            # What `pg_ctl stop --mode immediate` sends.
            ending=signal.SIGQUIT,
        )
        self.postgres.start()
        self.environment["DATABASE_URL"] = f"postgres://soak@{HOST}:{port}/postgres"

    def _start_redis(self) -> None:
        if not shutil.which("redis-server"):
            raise Stuck("redis-server is not installed. Install it, or use --sqlite.")
        port = self._port()
        command = ["redis-server", "--bind", HOST, "--port", str(port), "--save", ""]
        self.redis = self._add("redis", command, "Ready to accept connections")
        self.redis.start()
        self.environment["REDIS_URL"] = f"redis://{HOST}:{port}/0"


def postgres_tools() -> Path | None:
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    # Debian keeps them off the path.
    found = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((each.parent for each in found), key=lambda at: float(at.parent.name), default=None)


@contextmanager
def assembled(*, sqlite: bool, webs: int) -> Iterator[Rig]:
    with ExitStack() as cleanup:
        # Not under TMPDIR, which PostgreSQL's user may be unable to enter.
        made = TemporaryDirectory(prefix="nightledger-soak-", dir="/tmp")
        folder = Path(cleanup.enter_context(made))
        folder.chmod(0o755)
        yield Rig(folder, cleanup, sqlite=sqlite, webs=webs)
