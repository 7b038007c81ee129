"""Writing many rows with one statement, which is how a night stays a handful of queries."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence, Sized
from typing import Any, NamedTuple

from django.db import connection, connections
from django.db.models import Field, Model

from chronicle.journal.models import Line
from chronicle.journal.tracking import Journaled, column

# From this many rows, PostgreSQL gets them in one statement: `executemany` sends one for each.
MANY = 50


class Draft(NamedTuple):
    """A line that is waiting for its entry to close."""

    character_id: int | None
    kind: str
    audience: int
    subject: str
    subject_id: int
    field: str
    label: str
    routine: bool
    before: Any
    after: Any
    born: Any
    detail: Any


def insert_lines(entry_id: int, chronicle_id: int, drafts: Sequence[Draft]) -> None:
    scalars = Draft._fields.index("before")
    rows = [
        (
            entry_id,
            chronicle_id,
            *draft[:scalars],
            *[None if value is None else json.dumps(value) for value in draft[scalars:]],
        )
        for draft in drafts
    ]
    insert_rows(Line, ("entry_id", "chronicle_id", *Draft._fields), rows)


def insert_rows(model: type[Model], names: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """The values are as the database takes them. `bulk_create` would split them on SQLite."""
    quote = connection.ops.quote_name
    into = f"{quote(model._meta.db_table)} ({', '.join(map(quote, names))})"
    if not rows:
        return
    with connection.cursor() as cursor:
        if _are_many(rows):
            # Django has no public way to show a COPY to whatever watches its queries.
            run = cursor._execute_with_wrappers
            run(f"COPY {into} FROM STDIN", rows, many=True, executor=_copy)
        else:
            blanks = ", ".join(["%s"] * len(names))
            cursor.executemany(f"INSERT INTO {into} VALUES ({blanks})", rows)


def _copy(sql: str, rows: Sequence[Sequence[Any]], many: bool, context: dict[str, Any]) -> None:
    connection.validate_no_broken_transaction()
    with connection.wrap_database_errors, context["cursor"].copy(sql) as copy:
        for row in rows:
            copy.write_row(row)


def _are_many(rows: Sized) -> bool:
    return len(rows) >= MANY and connection.vendor == "postgresql"


def update_rows(changes: Iterable[tuple[Journaled, set[str]]]) -> None:
    by_model: dict[type[Journaled], tuple[list[Journaled], set[str]]] = defaultdict(
        lambda: ([], set())
    )
    for row, fields in changes:
        by_model[type(row)][0].append(row)
        by_model[type(row)][1].update(fields)
    database = connections["default"]
    quote = database.ops.quote_name
    for model, (rows, fields) in by_model.items():
        # Every row gets every changed column. They were read under the lock, so the
        # unchanged ones are written back as they are.
        columns = [column(model, field) for field in sorted(fields)]
        assignments = ", ".join(f"{quote(str(each.column))} = %s" for each in columns)
        values = [
            [
                *[each.get_db_prep_save(getattr(row, each.attname), database) for each in columns],
                row.pk,
            ]
            for row in rows
        ]
        if _are_many(values):
            _update_at_once(model, columns, values)
            continue
        with database.cursor() as cursor:
            cursor.executemany(
                f"UPDATE {quote(model._meta.db_table)} SET {assignments} WHERE id = %s", values
            )


def _update_at_once(
    model: type[Model], columns: Sequence["Field[Any, Any]"], rows: Sequence[Sequence[Any]]
) -> None:
    """Each row is its columns' values, and then its id."""
    quote = connection.ops.quote_name
    table, names = quote(model._meta.db_table), [quote(str(each.column)) for each in columns]
    # Without its length: a cast would cut over-long text, where the column refuses it.
    types = [str(each.db_type(connection)).partition("(")[0] for each in columns]
    one = f"({', '.join(f'%s::{each}' for each in types)}, %s)"
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {table} SET {', '.join(f'{name} = given.{name}' for name in names)} "
            f"FROM (VALUES {', '.join([one] * len(rows))}) AS given ({', '.join(names)}, id) "
            f"WHERE {table}.id = given.id",
            [value for row in rows for value in row],
        )
