"""SQLite's plans. It keeps no statistics, so a small journal is read as a large one would be."""

import re

from django.db import connection

BY_CHRONICLE_ALONE = re.compile(r"line_by_kind \(chronicle_id=\?\)")


def reading_every_line(queries):
    """Those that would go through a chronicle's whole journal, however few lines they want."""
    asked = {sql for sql in queries if sql.startswith("SELECT") and '"chronicle_line"' in sql}
    with connection.cursor() as cursor:
        plans = {sql: str(cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()) for sql in asked}
    return [sql for sql, plan in plans.items() if BY_CHRONICLE_ALONE.search(plan)]
