"""Restoring a backup: build its own schema, load it, and migrate, all in one transaction."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from chronicle.hosting.database import sole_migrator
from chronicle.journal import triggers
from chronicle.journal.bulk import insert_rows
from chronicle.models import Chronicle, Letter, Notice, Subscription, User
from chronicle.outbox.models import Pace
from chronicle.refusal import Refusal
from desk.backups import archive, rows
from desk.backups.saving import tables_in

Key = tuple[str, str]

ROWS_IN_A_BATCH = 1000
TEXT_IN_A_BATCH = 4 * 2**20
NOT_EMPTY = (
    "This installation already has accounts or chronicles, so nothing was changed. "
    "Point NIGHTLEDGER_DATA at a new folder, or DATABASE_URL at an empty database."
)


def restore(path: Path) -> None:
    head = archive.verify(path)
    try:
        made_under = {(str(app), str(name)) for app, name in head["migrations"]}
    except (KeyError, TypeError, ValueError):
        raise archive.damaged("it does not say which release made it") from None
    # SQLite can alter a table within a transaction only if its checks were lifted beforehand.
    with sole_migrator() as executor, connection.constraint_checks_disabled():
        known = executor.loader.graph.node_map
        if made_under - set(known):
            raise Refusal(archive.NEWER)
        if any(each.key not in made_under for key in made_under for each in known[key].parents):
            raise archive.damaged("its list of migrations has a gap")
        with transaction.atomic():
            _refuse_unless_empty()
            triggers.drop()
            _load(archive.records(path), _build_schema(executor, made_under))
            if made_under == set(known):
                triggers.install()
            else:
                _migrate()
            _send_nothing_twice()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # Without statistics, the audit's pages take seconds on a large journal.
            cursor.execute("ANALYZE")


def _refuse_unless_empty() -> None:
    present = connection.introspection.table_names()
    with connection.cursor() as cursor:
        # Everything else of worth belongs to one of these.
        for table in (User._meta.db_table, Chronicle._meta.db_table):
            if table in present:
                if connection.vendor == "postgresql":
                    # A server that is already running must not add a first account meanwhile.
                    cursor.execute(f"LOCK TABLE {table} IN SHARE ROW EXCLUSIVE MODE")
                cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
                if cursor.fetchone():
                    raise Refusal(NOT_EMPTY)


def _build_schema(executor: MigrationExecutor, wanted: set[Key]) -> dict[str, type[Model]]:
    """Leave the database with empty tables, as these migrations define them."""
    loader, quote = executor.loader, connection.ops.quote_name
    applied = set(loader.applied_migrations) & set(loader.graph.nodes)
    if applied - wanted:
        # Not every migration can be run backwards, and there is nothing here to keep.
        cascade = " CASCADE" if connection.vendor == "postgresql" else ""
        with connection.cursor() as cursor:
            for table in tables_in(loader.project_state(list(applied)).apps):
                cursor.execute(f"DROP TABLE {quote(table)}{cascade}")
        MigrationRecorder(connection).flush()
        executor, applied = MigrationExecutor(connection), set()
    whole = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    plan = [step for step in whole if (step[0].app_label, step[0].name) in wanted - applied]
    tables = tables_in(executor.migrate([], plan=plan).apps)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # A migration leaves the keys that it adds immediate, until its transaction ends.
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        for table in tables:
            cursor.execute(f"DELETE FROM {quote(table)}")
    return tables


def _load(records: Iterator[Any], tables: dict[str, type[Model]]) -> None:
    name = "its first table"
    try:
        heading = next(records, None)
        while heading is not None:
            name = heading["table"]
            heading = _load_table(tables[name], heading, records)
        name = "the links between its tables"
        connection.check_constraints()
    except (DataError, IntegrityError) as error:
        # SQLite keeps some values that PostgreSQL will not, such as text past a column's length.
        cause = str(error).splitlines()[0].rstrip(".")
        raise Refusal(f"The database refused {name}: {cause}. Nothing was changed.") from error
    except (LookupError, TypeError, ValueError, ValidationError) as error:
        raise archive.damaged(f"{name} is not as its release wrote it") from error


def _load_table(model: type[Model], heading: dict[str, Any], records: Iterator[Any]) -> Any:
    """Returns the next table's heading, if there is one."""
    fields, columns = {each.column: each for each in rows.columns_of(model)}, heading["columns"]
    if sorted(columns) != sorted(map(str, fields)):
        raise ValueError(columns)
    converters = [rows.for_the_database(fields[column]) for column in columns]
    batch: list[list[Any]] = []
    size = 0
    while isinstance(row := next(records, None), list):
        batch.append([convert(value) for convert, value in zip(converters, row, strict=True)])
        size += sum(len(value) for value in row if isinstance(value, str))
        if len(batch) >= ROWS_IN_A_BATCH or size >= TEXT_IN_A_BATCH:
            insert_rows(model, columns, batch)
            batch, size = [], 0
    insert_rows(model, columns, batch)
    rows.continue_after(model, heading["last_id"])
    return row


def _migrate() -> None:
    def settle(action: str, *details: Any) -> None:
        # As a commit would. PostgreSQL cannot alter a table that has checks outstanding.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, settle)
    executor.migrate(executor.loader.graph.leaf_nodes())
    # For what follows any migration: content types, and the journal's triggers.
    call_command("migrate", interactive=False, verbosity=0)


def _send_nothing_twice() -> None:
    """The old installation may have sent any of this after the backup was made."""
    Letter.objects.all().drop("It was still waiting when this site was backed up and restored.")
    mailed_to = Subscription.objects.exclude(pace=Pace.NEVER).values("member")
    Notice.objects.filter(member__in=mailed_to, read=False, mailed=False).update(mailed=True)
