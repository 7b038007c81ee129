"""Choosing the database, and bringing it up to date before a command uses it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import environ
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock

if TYPE_CHECKING:
    from psycopg_pool import ConnectionPool

# Any number will do, so long as every Nightledger process uses the same one.
MIGRATION_LOCK = 19940301


def database_settings(url: str, folder: Path) -> dict[str, Any]:
    if not url:
        return {
            "ENGINE": "chronicle.hosting.sqlite3",
            "NAME": folder / "nightledger.sqlite3",
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode=WAL",
                # SQLite has no row locks; taking the write lock at BEGIN stands in for them.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
            },
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://, or be unset.")
    try:
        config: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        # The cause may quote part of the password.
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host:5432/name, "
            "with any punctuation in the password percent-encoded."
        ) from None
    # It checks each pooled connection itself, in place of CONN_HEALTH_CHECKS.
    config["ENGINE"] = "chronicle.hosting.postgresql"
    config.setdefault("OPTIONS", {})["pool"] = {
        "min_size": 1,
        "max_size": 16,
        "timeout": 10,
        # Its waits double until it gives up. At the usual five minutes, it could sleep for two
        # of them after the server was back.
        "reconnect_timeout": 3,
        "reconnect_failed": _keep_trying,
    }
    return config


def _keep_trying(pool: "ConnectionPool") -> None:
    """Otherwise only the next request would set it going again."""
    if pool.get_stats()["requests_waiting"]:
        pool.check()


def prepare(starting: Callable[[], None] = lambda: None) -> Path | None:
    """Migrate an empty or older database. Returns the copy set aside, if one was made.

    `starting` is called only if there is something to migrate.
    """
    with sole_migrator() as executor:
        loader = executor.loader
        if not executor.migration_plan(loader.graph.leaf_nodes()):
            return None
        starting()
        copy = _copy_aside() if loader.applied_migrations else None
        call_command("migrate", interactive=False, verbosity=0)
        return copy


@contextmanager
def sole_migrator() -> Iterator[MigrationExecutor]:
    """The right to change the schema of a database that this release understands."""
    _reach()
    with _one_migrator():
        executor = MigrationExecutor(connection)
        loader = executor.loader
        ours = {key for key in loader.applied_migrations if key[0] in loader.migrated_apps}
        if ours - set(loader.disk_migrations):
            raise CommandError(
                "This database was written by a newer Nightledger. Upgrade before using it."
            )
        yield executor


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it was at one moment, while others go on writing."""
    if _in_a_transaction():
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        with connection.cursor() as cursor:
            # Django's own BEGIN would take the write lock.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.connection.rollback()


def _in_a_transaction() -> bool:
    connection.ensure_connection()
    # Django does not know of the one that `snapshot` begins on SQLite.
    unknown = connection.vendor == "sqlite" and connection.connection.in_transaction
    return connection.in_atomic_block or unknown


def _reach() -> None:
    # The pool would retry in silence and then report only a timeout.
    if connection.vendor == "postgresql":
        import psycopg

        try:
            psycopg.connect(**{"connect_timeout": 5, **connection.get_connection_params()}).close()
        except psycopg.Error as error:
            cause = str(error).splitlines()[0]
            raise CommandError(f"Cannot reach the database in DATABASE_URL: {cause}") from error


@contextmanager
def _one_migrator() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_FOLDER / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def _copy_aside() -> Path | None:
    if connection.vendor != "sqlite":
        return None
    original = Path(connection.settings_dict["NAME"])
    copy = original.with_name(f"{original.stem}.before-{timezone.now():%Y%m%d-%H%M%S}.sqlite3")
    # A plain file copy would miss whatever is still in the write-ahead log.
    with closing(sqlite3.connect(copy)) as target:
        connection.connection.backup(target)
    return copy
