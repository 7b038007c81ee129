"""SQLite's LIKE ignores case only in ASCII, so "öberg" would not find Öberg."""

import sqlite3
from typing import Any

from django.db.models import CharField, Func, TextField, Value
from django.db.models.lookups import IContains

LOWER = "lower_any_letter"


def teach(connection: sqlite3.Connection) -> None:
    connection.create_function(LOWER, 1, lambda text: text and text.lower(), deterministic=True)


@CharField.register_lookup
@TextField.register_lookup
class ContainsInAnyCase(IContains):
    def as_sqlite(self, compiler: Any, connection: Any) -> Any:
        plain, values = self.as_sql(compiler, connection)
        if isinstance(self.rhs, str) and self.rhs.isascii():
            return plain, values
        words = self.rhs if hasattr(self.rhs, "as_sql") else Value(self.rhs)
        typed, once = compiler.compile(words)
        lowered, more = compiler.compile(IContains(_lower(self.lhs), _lower(words)))
        # Calling Python for each row is slow, and words that fill a blank are not known yet.
        beyond_ascii = f"length({typed}) < length(CAST({typed} AS BLOB))"
        return f"({plain} OR ({beyond_ascii} AND {lowered}))", [*values, *once, *once, *more]


def _lower(text: Any) -> Func:
    return Func(text, function=LOWER, output_field=TextField())
