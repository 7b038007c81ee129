"""The benchmark's own databases: built once, found again by name, and switched between."""

import os
import secrets
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import connections
from psycopg.sql import SQL, Identifier

from benchmarks import history
from benchmarks.history import Size

ROOT = Path(__file__).resolve().parent.parent
# A change to this makes a kept database out of date. A new migration is applied to it instead.
RECIPE = ROOT / "benchmarks/history.py"
PATTERN = connections["default"]
ON_POSTGRES = PATTERN.vendor == "postgresql"


class Database:
    def __init__(self, name: str) -> None:
        self.name = name
        self.path: Path = settings.DATA_FOLDER / f"{name}.sqlite3"
        # Pools are kept by alias, so each database needs its own.
        self.connection = connections[name] = PATTERN.copy(name)
        self.connection.settings_dict["NAME"] = name if ON_POSTGRES else self.path

    def use(self) -> None:
        """Make this the database that the product reads and writes."""
        connections["default"] = self.connection

    def environment(self) -> dict[str, str]:
        """For another process that is to use this database."""
        return os.environ | {"BENCHMARK_DATABASE": str(self.connection.settings_dict["NAME"])}

    def close(self) -> None:
        self.connection.close()
        if ON_POSTGRES:
            self.connection.close_pool()  # type: ignore[attr-defined]

    def exists(self) -> bool:
        if not ON_POSTGRES:
            return self.path.exists()
        with _server() as server:
            found = server.execute("SELECT 1 FROM pg_database WHERE datname = %s", [self.name])
            return found.fetchone() is not None

    def drop(self) -> None:
        self.close()
        if ON_POSTGRES:
            _tell_server("DROP DATABASE IF EXISTS {}", self.name)
        else:
            for suffix in ("", "-wal", "-shm"):
                Path(f"{self.path}{suffix}").unlink(missing_ok=True)

    def vacuum(self, *, full: bool = False) -> None:
        """Do now what PostgreSQL would do by itself in the middle of a timing."""
        if ON_POSTGRES:
            with self.connection.cursor() as cursor:
                if full:
                    cursor.execute("VACUUM FULL")
                cursor.execute("VACUUM ANALYZE")


@contextmanager
def opened(size: Size, *, keep: bool) -> Iterator[Database]:
    """A database of this size. Unless it is kept, it belongs to this run alone."""
    key = _recipe() if keep else f"run{secrets.token_hex(4)}"
    database = Database(f"nightledger_bench_{size.characters}x{size.nights}_{key}")
    if not database.exists():
        print(f"Building {database.name}…", file=sys.stderr)
        _build(database, size)
    try:
        database.use()
        if keep:
            call_command("migrate", interactive=False, verbosity=0)
        yield database
    finally:
        if keep:
            database.close()
        else:
            database.drop()


@contextmanager
def copied(original: Database) -> Iterator[Database]:
    """A copy for work that has to commit. It is dropped afterwards."""
    copy = Database(f"nightledger_bench_copy{secrets.token_hex(4)}")
    try:
        if ON_POSTGRES:
            # A database cannot be copied while anyone is connected to it.
            original.close()
            _tell_server("CREATE DATABASE {} TEMPLATE {}", copy.name, original.name)
        else:
            with closing(sqlite3.connect(copy.path)) as target:
                original.connection.ensure_connection()
                original.connection.connection.backup(target)
        copy.use()
        yield copy
    finally:
        copy.drop()
        original.use()


def _recipe() -> str:
    return sha256(RECIPE.read_bytes()).hexdigest()[:10]


def _build(database: Database, size: Size) -> None:
    # Built under another name, so that an interrupted build is never taken for a whole one.
    draft = Database(f"{database.name}_draft")
    draft.drop()
    try:
        if ON_POSTGRES:
            _tell_server("CREATE DATABASE {}", draft.name)
        draft.use()
        call_command("migrate", interactive=False, verbosity=0)
        with draft.connection.cursor() as cursor:
            cursor.execute(
                "SET synchronous_commit = off" if ON_POSTGRES else "PRAGMA synchronous = OFF"
            )
        history.write(size)
        # The year is one transaction, so no night could reuse the space of the night before.
        draft.vacuum(full=True)
        draft.close()
        if ON_POSTGRES:
            _tell_server("ALTER DATABASE {} RENAME TO {}", draft.name, database.name)
        else:
            draft.path.rename(database.path)
    finally:
        draft.drop()


def _server() -> psycopg.Connection:
    """The database in DATABASE_URL, used only as a way in to the server."""
    return psycopg.connect(os.environ["DATABASE_URL"], autocommit=True, connect_timeout=5)


def _tell_server(statement: str, *names: str) -> None:
    with _server() as server:
        if server.info.dbname in names:
            sys.exit("benchmarks: DATABASE_URL must not name one of the benchmark's databases.")
        server.execute(SQL(statement).format(*map(Identifier, names)))
