"""CI's checks as jobs, which a few workers take from one queue. `.ci/run` starts it."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

import psycopg

ROOT = Path(__file__).resolve().parents[1]
LOGS = ROOT / ".ci/logs"
# One more than the cores, since a job often waits for a browser, a server or a tick.
WORKERS = len(os.sched_getaffinity(0)) + 1
SECONDS_TO_STOP = 20
# In a command, it stands for the job's own scratch folder.
FOLDER = "<folder>"

MIGRATE = (".venv/bin/nightledger", "migrate")
STATIC = """
.venv/bin/ruff check .
.venv/bin/ruff format --check .
.venv/bin/mypy
.venv/bin/lint-imports
.venv/bin/nightledger makemigrations --check --dry-run
"""
# Folders of tests/. Whatever is not named here belongs to the part called "rest".
PARTS = {
    "browser": ["browser"],
    "guards": ["guards"],
    "servers": ["hosting", "races", "soak"],
    "play": ["combat", "downtime", "karma", "salon"],
}


@dataclass(frozen=True)
class Job:
    name: str
    command: tuple[str, ...]
    # With a PostgreSQL database and a Redis of its own.
    hosted: bool = False
    # The job whose migrated database it starts from.
    after: str = ""


def tests(part, database):
    folders = {
        name: [f"tests/{each}" for each in names if (ROOT / "tests" / each).is_dir()]
        for name, names in PARTS.items()
    }
    if part == "rest":
        paths = ["tests", *(f"--ignore={path}" for named in folders.values() for path in named)]
    else:
        paths = folders[part]
    options = ["-q", "--no-skips", "--reuse-db", "--durations=15", "-p", "no:cacheprovider"]
    options += [f"--basetemp={FOLDER}/tmp"]
    if database == "sqlite":
        options += ["--again", "--without=postgres", "--without=redis"]
    command = ("scripts/test", *options, *paths)
    return Job(f"{part}-{database}", command, database == "postgres", f"migrate-{database}")


# Longest first, so that no core is left idle while one long job ends.
JOBS = [
    Job("migrate-postgres", MIGRATE, hosted=True),
    Job("migrate-sqlite", MIGRATE),
    Job("static", ("sh", "-exc", STATIC)),
    tests("browser", "postgres"),
    tests("guards", "postgres"),
    tests("servers", "postgres"),
    tests("guards", "sqlite"),
    tests("browser", "sqlite"),
    tests("rest", "postgres"),
    tests("play", "postgres"),
    tests("rest", "sqlite"),
    tests("play", "sqlite"),
    Job("benchmarks", (".venv/bin/python", "-m", "benchmarks", "--small"), hosted=True),
    tests("servers", "sqlite"),
    Job("installs", (".venv/bin/python", ".ci/installs.py")),
]


class Run:
    """A job under way, in a process group of its own."""

    def __init__(self, job, scratch, postgres_url):
        self.job, self.log, self.redis = job, LOGS / f"{job.name}.log", None
        self.began, self.status = time.monotonic(), None
        folder = scratch / job.name
        folder.mkdir()
        variables = {"NIGHTLEDGER_DATA": str(folder / "data"), "PYTHONUNBUFFERED": "1"}
        if job.hosted:
            variables["DATABASE_URL"] = new_database(postgres_url, job)
            self.redis, variables["REDIS_URL"] = new_redis(folder)
        elif job.after:
            variables["MIGRATED_SQLITE"] = copy_of_sqlite(scratch / job.after, folder)
        with self.log.open("w") as output:
            self.process = subprocess.Popen(
                [word.replace(FOLDER, str(folder)) for word in job.command],
                cwd=ROOT,
                env=os.environ | variables,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                process_group=0,
            )

    def has_ended(self):
        if self.status is None and (status := self.process.poll()) is not None:
            self.end("passed" if status == 0 else "FAILED")
        return self.status is not None

    def signal(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def end(self, status):
        self.status, self.seconds = status, time.monotonic() - self.began
        self.signal(signal.SIGKILL)
        self.process.wait()
        if self.redis:
            self.redis.kill()
            self.redis.wait()
        print(f"\n== {self}\n{self.log.read_text(errors='replace')}")

    def __str__(self):
        return f"{self.job.name:<17} {self.status:<7} {minutes(self.seconds)}"


def new_database(postgres_url, job):
    with psycopg.connect(f"{postgres_url}/postgres", autocommit=True) as server:
        server.execute(f'CREATE DATABASE "{job.name}"')
        if job.after:
            server.execute(f'CREATE DATABASE "test_{job.name}" TEMPLATE "{job.after}"')
    return f"{postgres_url}/{job.name}"


def copy_of_sqlite(source, folder):
    """A plain copy would miss whatever is still in the write-ahead log."""
    copy = str(folder / "migrated.sqlite3")
    with closing(sqlite3.connect(source / "data/nightledger.sqlite3")) as migrated:
        migrated.execute("VACUUM INTO ?", [copy])
    return copy


def new_redis(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    redis = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    while redis.poll() is None:
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return redis, f"redis://127.0.0.1:{port}/0"
        time.sleep(0.05)
    sys.exit(f"Redis did not start on port {port}.")


def minutes(seconds):
    return f"{int(seconds) // 60:2}m {int(seconds) % 60:02}s"


def stop(runs):
    """As Ctrl-C would, so that pytest's fixtures stop the servers that they started."""
    for run in runs:
        run.signal(signal.SIGINT)
    deadline = time.monotonic() + SECONDS_TO_STOP
    for run in runs:
        with suppress(subprocess.TimeoutExpired):
            run.process.wait(max(deadline - time.monotonic(), 0))
        run.end("STOPPED")


def work_through(jobs, scratch, postgres_url):
    waiting, runs, signals, began = list(jobs), [], [], time.monotonic()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda heard, _: signals.append(heard))
    try:
        while not signals:
            busy = sum(not run.has_ended() for run in runs)
            passed = {run.job.name for run in runs if run.status == "passed"}
            ready = [job for job in waiting if not job.after or job.after in passed]
            if ready and busy < WORKERS:
                waiting.remove(ready[0])
                runs.append(Run(ready[0], scratch, postgres_url))
                print(f"{minutes(time.monotonic() - began)}  started {runs[-1].log}")
            elif busy:
                time.sleep(0.2)
            else:
                break
    finally:
        stop([run for run in runs if run.status is None])
    print(f"\n== Jobs, after {minutes(time.monotonic() - began)}", *runs, sep="\n")
    for job in waiting:
        print(f"{job.name:<17} NOT RUN")
    return not waiting and all(run.status == "passed" for run in runs)


def main(scratch, postgres_url, *names):
    known = [job.name for job in JOBS]
    if unknown := set(names) - set(known):
        sys.exit(f"There is no job {min(unknown)!r}. There are: {', '.join(known)}.")
    sys.stdout.reconfigure(line_buffering=True)
    LOGS.mkdir(exist_ok=True)
    (LOGS / ".gitignore").write_text("*\n")
    for old in LOGS.glob("*.log"):
        old.unlink()
    wanted = {*(names or known), *(job.after for job in JOBS if job.name in names)}
    jobs = [job for job in JOBS if job.name in wanted]
    sys.exit(0 if work_through(jobs, Path(scratch), postgres_url) else 1)


if __name__ == "__main__":
    main(*sys.argv[1:])
