"""What the database holds, to show that a request changed nothing."""

import re
from contextlib import contextmanager

from django.apps import apps
from django.db import connection

HARMLESS = re.compile(r"\(*SELECT |(RELEASE |ROLLBACK TO )?SAVEPOINT ")

# Reading every table after every request would take longer than the requests do. So a table is
# read again only once a statement that might write has named it.
_kept = {}


def _forget_written(execute, sql, params, many, context):
    if not HARMLESS.match(sql):
        for table in [table for table in _kept if table in sql.lower()]:
            del _kept[table]
    return execute(sql, params, many, context)


def _read(tables):
    with connection.cursor() as cursor:
        return {
            table: cursor.execute(f"SELECT * FROM {table} ORDER BY 1").fetchall()
            for table in tables
        }


def _names():
    models = apps.get_models(include_auto_created=True)
    return [each._meta.db_table for each in models if each._meta.app_label != "sessions"]


@contextmanager
def watched(rows):
    """For one test, which starts from `rows` and is rolled back to them."""
    _kept.update(rows)
    try:
        with connection.execute_wrapper(_forget_written):
            yield
    finally:
        _kept.clear()


def everything():
    """Every row of every table, apart from who is signed in."""
    return _kept | _read(table for table in _names() if table not in _kept)


def changed_since(before):
    return [
        table
        for table, rows in everything().items()
        if rows is not before[table] and rows != before[table]
    ]
