"""Writing many rows with one statement, which is how a night stays a handful of queries."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db import connection, connections
from django.db.models import Model

from chronicle.journal.models import Line
from chronicle.journal.tracking import Journaled, column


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
    sql = (
        f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, names))}) "
        f"VALUES ({', '.join(['%s'] * len(names))})"
    )
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(sql, rows)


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
        with database.cursor() as cursor:
            cursor.executemany(
                f"UPDATE {quote(model._meta.db_table)} SET {assignments} WHERE id = %s", values
            )
