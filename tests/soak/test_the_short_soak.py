"""The whole soak, with a few players and no calm between its faults."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.soak.rig import ROOT, postgres_tools

pytestmark = pytest.mark.once

SHORT = ("--players=6", "--pause=3", "--seconds=0", "--webs=1", "--limit=600")


def soak(logs, *options):
    command = [sys.executable, "-m", "benchmarks.soak", *SHORT, f"--logs={logs}", *options]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    said = "".join(log.read_text() for log in logs.glob("*.log"))
    # pytest shows this when the test fails.
    print(done.stdout, done.stderr, said)
    assert done.returncode == 0 and "**Passed.**" in done.stdout
    # Celery's own reconnection may log one, but no page or task of ours.
    assert "Traceback" not in (logs / "web1.log").read_text() and 'tasks.py", line' not in said
    assert not Path(re.search(r"with its data in (\S+)", said)[1]).parent.exists()
    return re.findall(r"^\| ((?:Kill|Stop) [^|]+) \|", done.stdout, re.MULTILINE)


def test_nothing_is_lost_or_doubled_on_sqlite(tmp_path):
    assert soak(tmp_path, "--sqlite") == [
        "Kill web1",
        "Kill web1 inside an ordered night",
        "Kill web1 inside a scheduled night",
    ]


@pytest.mark.needs("postgres", "redis")
@pytest.mark.skipif(
    not (postgres_tools() and shutil.which("redis-server")), reason="needs initdb and redis-server"
)
def test_nothing_is_lost_or_doubled_on_postgresql_and_redis(tmp_path):
    assert soak(tmp_path) == [
        "Kill web1",
        "Kill worker inside an ordered night",
        "Kill Redis, and order a night",
        "Kill worker inside a scheduled night",
        "Kill worker, and order a night",
        "Stop PostgreSQL at once",
    ]
