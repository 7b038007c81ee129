"""Any model's rows as values that JSON holds exactly, whichever database they came from."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from typing import Any

from django.db import connection, connections
from django.db.models import BinaryField, Field, JSONField, Model, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string

ROWS_AT_A_TIME = 200
# By label. Their rows are small, and most of any database.
LONG_TABLES = {"chronicle.Line": 2000}


def columns_of(model: type[Model]) -> list["Field[Any, Any]"]:
    return [
        field
        for field in model._meta.concrete_fields
        if field.model is model and not getattr(field, "generated", False)
    ]


def read(rows: QuerySet[Any], fields: Sequence["Field[Any, Any]"]) -> Iterator[Sequence[Any]]:
    """In order of id, for a JSON encoder whose default is `as_text`.

    A JSON column comes as its text, which tells its null from SQL's NULL.
    """
    wanted = [
        Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
        for field in fields
    ]
    holds_files = any(isinstance(field, BinaryField) for field in fields)
    at_a_time = 1 if holds_files else LONG_TABLES.get(rows.model._meta.label, ROWS_AT_A_TIME)
    return rows.order_by("pk").values_list(*wanted).iterator(chunk_size=at_a_time)


def as_text(value: Any) -> str:
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    return str(value.isoformat() if hasattr(value, "isoformat") else value)


def for_the_database(field: "Field[Any, Any]") -> Callable[[Any], Any]:
    """What turns one of `read`'s values back into a query's parameter."""
    if isinstance(field, JSONField):
        return lambda text: text
    database = connections["default"]
    return lambda value: (
        field.get_db_prep_save(field.to_python(value), database)
        if isinstance(value, str)
        else value
    )


def last_id(model: type[Model]) -> int | None:
    """The highest id ever given out. Lists of ids outlive their rows, so none may be reused."""
    if not (serial := model._meta.auto_field):
        return None
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)",
                [connection.ops.quote_name(table), serial.column],
            )
        found = cursor.fetchone()
    return found[0] if found else None


def continue_after(model: type[Model], last: int | None) -> None:
    if not (serial := model._meta.auto_field):
        return
    quote, table = connection.ops.quote_name, model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT max({quote(str(serial.column))}) FROM {quote(table)}")
        if not (last := max(last or 0, cursor.fetchone()[0] or 0)):
            return
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [quote(table), serial.column, last],
            )
