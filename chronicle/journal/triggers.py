"""Database triggers that keep the journal append-only."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

TABLES = ("chronicle_entry", "chronicle_line", "chronicle_reliance")
MESSAGE = "the journal is append-only"


def _triggers() -> dict[str, tuple[str, str]]:
    """Each trigger's name, with its table and the statement that creates it."""
    present = [table for table in TABLES if table in connection.introspection.table_names()]
    if connection.vendor == "postgresql":
        return {
            f"{table}_append_only": (
                table,
                f"CREATE TRIGGER {table}_append_only BEFORE UPDATE OR DELETE OR TRUNCATE "
                f"ON {table} FOR EACH STATEMENT EXECUTE FUNCTION journal_append_only()",
            )
            for table in present
        }
    # SQLite has no TRUNCATE, but its INSERT OR REPLACE deletes without firing a trigger.
    events = {
        "update": "UPDATE ON {0}",
        "delete": "DELETE ON {0}",
        "replace": "INSERT ON {0} WHEN NEW.id > 0 AND EXISTS (SELECT 1 FROM {0} WHERE id = NEW.id)",
    }
    return {
        f"{table}_no_{name}": (
            table,
            f"CREATE TRIGGER {table}_no_{name} BEFORE {event.format(table)} "
            f"BEGIN SELECT RAISE(ABORT, '{MESSAGE}'); END",
        )
        for table in present
        for name, event in events.items()
    }


def missing() -> list[str]:
    query = (
        "SELECT tgname FROM pg_trigger WHERE tgenabled <> 'D'"
        if connection.vendor == "postgresql"
        else "SELECT name FROM sqlite_master WHERE type = 'trigger'"
    )
    with connection.cursor() as cursor:
        cursor.execute(query)
        installed = {name for (name,) in cursor.fetchall()}
    return [name for name in _triggers() if name not in installed]


def install() -> None:
    drop()
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "CREATE OR REPLACE FUNCTION journal_append_only() RETURNS trigger "
                f"LANGUAGE plpgsql AS $$ BEGIN RAISE EXCEPTION '{MESSAGE}' "
                "USING ERRCODE = 'restrict_violation'; END $$"
            )
        for _, statement in _triggers().values():
            cursor.execute(statement)


def drop() -> None:
    with connection.cursor() as cursor:
        for name, (table, _) in _triggers().items():
            on_table = f" ON {table}" if connection.vendor == "postgresql" else ""
            cursor.execute(f"DROP TRIGGER IF EXISTS {name}{on_table}")


@contextmanager
def lifted() -> Iterator[None]:
    drop()
    try:
        yield
    finally:
        install()
