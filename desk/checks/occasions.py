"""Who has XP twice for one day and category, found without reading every award."""

from functools import cache

from django.db import connection
from django.db.models import BigIntegerField, Count, TextField
from django.db.models.expressions import RawSQL

from chronicle.journal.models import DATED_XP
from chronicle.journal.said import Occasion
from chronicle.models import Line
from chronicle.prepared import Blank, Plan, Rows, Statement, keeps_plans
from chronicle.written import planned_once
from sheets.models import Character

# Neither database skips through an index by itself, so this asks for each occasion after the last.
# It keeps those whose first entry is not also their last. Cast the '', and SQLite will not seek.
SHARED = """
WITH RECURSIVE occasions (reached) AS (
    SELECT '' UNION ALL SELECT ({}) FROM occasions WHERE reached IS NOT NULL
), shared AS (SELECT reached FROM occasions WHERE ({}) < ({}))
"""
# Given a plain join, either database may begin from the lines. SQLite has no LATERAL.
ON_POSTGRESQL = "SELECT subject_id, reached FROM shared, LATERAL ({}) AS repeated"
ON_SQLITE = """
SELECT value, reached FROM shared,
JSON_EACH((SELECT JSON_GROUP_ARRAY(subject_id) FROM ({})))
"""


def repeated_in(chronicle_id: int) -> list[tuple[int, str]]:
    """Each character and occasion with more than one line of XP earned.

    No entry awards a character twice, so one award to a whole cast is passed over unread.
    """
    with connection.cursor() as cursor:
        cursor.execute(*_search(connection.vendor, keeps_plans()).filled_for(chronicle_id))
        return list(cursor.fetchall())


@cache
def _search(vendor: str, plan: bool) -> Statement | Plan:
    asked, reached = Blank(int, BigIntegerField()), RawSQL("reached", (), output_field=TextField())
    dated: Rows = Line.objects.filter(DATED_XP, chronicle=asked).annotate(occasion=Occasion())
    its = dated.filter(occasion=reached)
    seeks = (
        dated.filter(occasion__gt=reached).order_by("occasion").values("occasion")[:1],
        its.order_by("entry_id").values("entry_id")[:1],
        its.order_by("-entry_id").values("entry_id")[:1],
    )
    sql = ON_POSTGRESQL if vendor == "postgresql" else ON_SQLITE
    # With no bound on the entry, SQLite thinks as well of the index of kinds.
    lines = _more_than_once(its.filter(entry_id__gt=0).values("subject_id"))
    parts = [rows.query.sql_with_params() for rows in (*seeks, lines)]
    statement = Statement(
        f"SELECT * FROM ({SHARED}{sql}) AS found".format(*(text for text, _ in parts)),
        [value for _, values in parts for value in values],
    )
    return Plan(statement) if plan else statement


def repeated_by(character_id: int) -> list[tuple[int, str]]:
    """The same, of one character."""
    return [(character_id, occasion) for occasion, _ in _hers(character_id) if occasion]


@planned_once
def _hers(character_id: int) -> Rows:
    hers = Line.objects.filter(subject=Character.subject, subject_id=character_id)
    return _more_than_once(hers.filter(field="xp_earned").values_list(Occasion()))


def _more_than_once(values: Rows) -> Rows:
    repeated: Rows = values.annotate(alike=Count("*")).filter(alike__gt=1)
    return repeated
