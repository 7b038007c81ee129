"""SQL that is written once, with blanks, for what nearly every visit asks.

Django takes several times as long to write a small query as a database takes to answer it. Only
the SQL is kept, never an answer. `chronicle.written` reads lists of rows with the same parts.
"""

import re
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from django.db import connection, models

from chronicle import clock

Rows = models.QuerySet[Any, Any]
IDS = "/* ids */"
TABLE = re.compile(r'(?:FROM|JOIN) ("\w+")')


class Blank(models.Expression):
    """A value that is read afresh from whatever the query is asked about."""

    def __init__(self, read: Callable[[Any], Any], kind: "models.Field[Any, Any]") -> None:
        super().__init__(output_field=kind)
        self.read = read

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Ids(Blank):
    """The right side of an `__in`, of any length."""

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return f"({IDS}%s)", [self]

    def whole(self) -> Blank:
        """As one value, which psycopg sends as an array."""
        return Blank(lambda asked: list(self.read(asked)), models.Field())


# Untyped, so that they can be handed to a function that builds a query from an id.
ME: Any = Blank(lambda member: member.pk, models.BigIntegerField())
HERE: Any = Blank(lambda member: member.chronicle_id, models.BigIntegerField())
NOW: Any = Blank(lambda member: clock.now(), models.DateTimeField())


class Statement(NamedTuple):
    sql: str
    # Constants and blanks.
    values: Sequence[Any]

    def filled_for(self, asked: object) -> tuple[str, tuple[Any, ...]]:
        sql, values = self.sql, list[Any]()
        for each in self.values:
            if isinstance(each, Ids):
                ids = each.read(asked) or [None]
                sql = sql.replace(IDS, "%s, " * (len(ids) - 1), 1)
                values += ids
            elif isinstance(each, Blank):
                values.append(each.output_field.get_db_prep_value(each.read(asked), connection))
            else:
                values.append(each)
        return sql, tuple(values)


# Left to itself, PostgreSQL plans afresh five times on each connection, and often for ever.
ONE_PLAN = "SET plan_cache_mode = force_generic_plan"
# The names that each of psycopg's connections has prepared. They outlast a rollback.
_PLANS: WeakKeyDictionary[object, set[str]] = WeakKeyDictionary()


def keeps_plans() -> bool:
    # Django's setting for a pooler that gives each transaction a different session.
    shared = connection.settings_dict.get("DISABLE_SERVER_SIDE_CURSORS")
    return connection.vendor == "postgresql" and not shared


class Plan:
    """Has PostgreSQL keep its plan too: planning fifty subqueries takes longer than a page."""

    def __init__(self, statement: Statement) -> None:
        blanks: dict[object, Blank] = {}
        values = iter(statement.values)

        def number(mark: re.Match[str]) -> str:
            if mark[0] == "%%" or not isinstance(value := next(values), Blank):
                return mark[0]
            # One number for each value, or a GROUP BY would not match its column.
            blanks.setdefault(value.read, value)
            place = list(blanks).index(value.read) + 1
            kind = f"{value.output_field.db_type(connection)}{'[]' * isinstance(value, Ids)}"
            return f"${place}::{kind}"

        numbered = re.sub("%[%s]", number, statement.sql.replace(f" IN ({IDS}", " = ANY("))
        constants = [each for each in statement.values if not isinstance(each, Blank)]
        self._sql = connection.ops.compose_sql(numbered, constants)  # type: ignore[attr-defined]
        self._name = f"kept_{sha256(self._sql.encode()).hexdigest()[:24]}"
        marks = f"({', '.join(['%s'] * len(blanks))})" if blanks else ""
        # The name alone would tell whoever reads a log of queries nothing.
        tables = " ".join(dict.fromkeys(TABLE.findall(statement.sql)))
        given = [each.whole() if isinstance(each, Ids) else each for each in blanks.values()]
        self._call = Statement(f"EXECUTE {self._name}{marks} /* {tables} */", given)

    def filled_for(self, asked: object) -> tuple[str, tuple[Any, ...]]:
        connection.ensure_connection()
        known = _PLANS.setdefault(connection.connection, set())
        if self._name not in known:
            connection.validate_no_broken_transaction()
            with connection.wrap_database_errors:
                connection.connection.execute(f"{ONE_PLAN}; PREPARE {self._name} AS {self._sql}")
            known.add(self._name)
        return self._call.filled_for(asked)


class Prepared:
    """One row, with a column for each of these queries. `column` has `{}` for the query."""

    def __init__(self, column: str, queries: Sequence[Rows]) -> None:
        self._column, self._queries = column, queries
        self._written: dict[tuple[str, bool], Statement | Plan] = {}

    def ask(self, member: object) -> tuple[Any, ...]:
        plans = keeps_plans()
        with connection.cursor() as cursor:
            if (key := (connection.vendor, plans)) not in self._written:
                self._written[key] = Plan(self._write()) if plans else self._write()
            cursor.execute(*self._written[key].filled_for(member))
            return tuple(cursor.fetchone())

    def _write(self) -> Statement:
        parts = [rows.order_by().values("pk").query.sql_with_params() for rows in self._queries]
        columns = ", ".join(self._column.format(sql) for sql, _ in parts)
        return Statement(f"SELECT {columns}", [value for _, values in parts for value in values])


def whether(*queries: Rows) -> Prepared:
    return Prepared("EXISTS({})", queries)


def how_many(*queries: Rows) -> Prepared:
    return Prepared("(SELECT COUNT(*) FROM ({}) AS counted)", queries)
