"""An installation of its own, driven through the real commands in other processes."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.support.waiting import PATIENCE, until

ROOT = Path(__file__).parents[2]
NIGHTLEDGER = (sys.executable, str(ROOT / "manage.py"))
OURS = ("NIGHTLEDGER_", "DATABASE_URL", "REDIS_URL", "EMAIL_", "XDG_DATA_HOME", "PYTEST_")
# A command may migrate from nothing: half a minute of work, on a quarter of a core in CI.
COMMAND_PATIENCE = 5 * PATIENCE


def database_url(name):
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


class Installation:
    def __init__(self, home, **variables):
        self.home = home
        self.data = home / "data"
        self.variables = {"NIGHTLEDGER_DATA": str(self.data), **variables}
        home.mkdir(exist_ok=True)

    def environment(self, **variables):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(OURS)}
        own = {"HOME": str(self.home), "PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "1"}
        own["DJANGO_SETTINGS_MODULE"] = "chronicle.settings"
        return inherited | own | self.variables | variables

    def attempt(self, *arguments, **variables):
        return subprocess.run(
            [*NIGHTLEDGER, *arguments],
            cwd=self.home,
            env=self.environment(**variables),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=COMMAND_PATIENCE,
        )

    def run(self, *arguments, **variables):
        done = self.attempt(*arguments, **variables)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def failure(self, *arguments, **variables):
        """The one line with which the command fails."""
        done = self.attempt(*arguments, **variables)
        assert done.returncode > 0, done.stdout
        assert len(done.stderr.splitlines()) == 1, done.stderr
        return done.stderr.strip()

    def connect(self):
        if url := self.variables.get("DATABASE_URL"):
            return psycopg.connect(url, autocommit=True)
        return sqlite3.connect(self.data / "nightledger.sqlite3", isolation_level=None)

    def sql(self, statement):
        with closing(self.connect()) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def night(self, slug):
        return str(self.sql(f"SELECT night FROM chronicle_chronicle WHERE slug = '{slug}'")[0][0])

    def turns(self, slug):
        """Each settled night and the role that turned it, in the journal's order."""
        rows = self.sql(
            "SELECT entry.night, role FROM chronicle_entry entry "
            "JOIN chronicle_chronicle chronicle ON chronicle.id = chronicle_id "
            f"WHERE slug = '{slug}' AND action = 'night.turn' ORDER BY entry.id"
        )
        return [(str(night), role) for night, role in rows]

    def fall_behind(self, slug, nights):
        code = f"from tests.hosting.behind import fall_behind; fall_behind({slug!r}, {nights})"
        self.run("shell", "--command", code)

    @contextmanager
    def running(self, name, command, **variables):
        log = self.home / f"{name}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                command,
                cwd=self.home,
                env=self.environment(**variables),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            yield Running(process, log)
        finally:
            process.terminate()
            try:
                process.wait(PATIENCE)
            finally:
                process.kill()
                # pytest shows this when the test fails.
                print(f"{name}:\n{log.read_text()}")

    @contextmanager
    def serving(self, *arguments, **variables):
        command = [*NIGHTLEDGER, "serve", "--port", "0", *arguments]
        with self.running("serve", command, **variables) as server:
            server.address = server.says(r"Nightledger is at (http://\S+)/ ")[1]
            yield server

    def celery(self, name, *arguments, **variables):
        command = [sys.executable, "-m", "celery", "--app", "chronicle", name, *arguments]
        return self.running(name, command, **variables)


class Running:
    def __init__(self, process, log):
        self.process = process
        self.log = log

    @property
    def output(self):
        return self.log.read_text()

    def says(self, pattern):
        def said():
            assert self.process.poll() is None, self.output
            return re.search(pattern, self.output)

        return until(said, COMMAND_PATIENCE)
