"""What the database holds, to show that a request changed nothing."""

import re
from contextlib import contextmanager
from functools import cache
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from chronicle.journal.tracking import subjects
from chronicle.models import Entry, Line

# What `chronicle.prepared` executes is always a SELECT.
HARMLESS = re.compile(r"\(*SELECT |EXECUTE kept_|(RELEASE |ROLLBACK TO )?SAVEPOINT ")
PLAIN_INSERT = re.compile(r'INSERT INTO "(\w+)" \([^()]+\) VALUES \([%s, ]+\)( RETURNING [\w".]+)?')
LINES = Line._meta.db_table
JOURNAL = (Entry._meta.db_table, LINES)

# Reading every table after every request would take longer than the requests do. So a table is
# read again only once a statement that might write has named it.
_kept = {}
# The journal is long, so while it has only been added to, only its new rows are read.
_beginnings = {}
# What `as_furnished` has read. It outlives a test, as the furniture does.
_readings = {}
_test = SimpleNamespace(watched=False, writes=0)


def _forget_written(execute, sql, params, many, context):
    if not HARMLESS.match(sql):
        _test.writes += 1
        lowered, insert = sql.lower(), PLAIN_INSERT.fullmatch(sql)
        for table in [table for table in _kept if table in lowered]:
            del _kept[table]
        if not insert:
            for table in [table for table in _beginnings if table in lowered]:
                del _beginnings[table]
    return execute(sql, params, many, context)


def _added(cursor, table, columns):
    """The rows after those that the test began with, or None if that is not all that changed."""
    if not (old := _beginnings.get(table)):
        return None
    last = old[-1][0]
    # A row may have been given an id from a gap.
    if cursor.execute(f"SELECT count(*) FROM {table} WHERE id <= {last}").fetchone()[0] != len(old):
        return None
    return cursor.execute(f"SELECT {columns} FROM {table} WHERE id > {last} ORDER BY id").fetchall()


def _rows(cursor, table):
    if (added := _added(cursor, table, "*")) is not None:
        return _beginnings[table] + added
    return cursor.execute(f"SELECT * FROM {table} ORDER BY 1").fetchall()


@cache
def _names():
    models = apps.get_models(include_auto_created=True)
    return [each._meta.db_table for each in models if each._meta.app_label != "sessions"]


@contextmanager
def watched(rows):
    """For one test, which starts from `rows` and is rolled back to them."""
    _kept.update(rows)
    _beginnings.update({table: rows[table] for table in JOURNAL})
    _test.watched, _test.writes = True, 0
    try:
        with connection.execute_wrapper(_forget_written):
            yield
    finally:
        _kept.clear()
        _beginnings.clear()
        _test.watched = False


def as_furnished(key, read, *, undone=False):
    """What `read` gives, which is kept for later tests only while nothing has been written.

    A reading that writes is never kept, unless it has `undone` its own writes.
    """
    if not _test.watched or _test.writes:
        return read()
    if key in _readings:
        return _readings[key]
    found = read()
    if undone or not _test.writes:
        _readings[key] = found
    return found


def everything():
    """Every row of every table, apart from who is signed in."""
    with connection.cursor() as cursor:
        return _kept | {table: _rows(cursor, table) for table in _names() if table not in _kept}


def changed_since(before):
    return [
        table
        for table, rows in everything().items()
        if rows is not before[table] and rows != before[table]
    ]


def subjects_written():
    """The journal's subjects whose rows or lines this test may have changed. None means any."""
    with connection.cursor() as cursor:
        added = _added(cursor, LINES, "subject")
    if added is None:
        return None
    written = {name for name, model in subjects().items() if model._meta.db_table not in _kept}
    return written | {subject for (subject,) in added}
