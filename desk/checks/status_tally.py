"""The status report's totals and order, summed by the database so that a page replays only its own.

The sums are of the same steps that `status_report` lists, and a test holds the two together.
"""

from typing import NamedTuple

from django.db import connection

from chronicle.models import Member
from desk.checks.marks import only_new
from desk.checks.status_report import Span, status_lines
from sheets.characters.reading import characters_for

# By each of the filter's sorts.
FITS = {
    "": "NOT is_temporary",
    "gains": "change > 0",
    "losses": "change < 0",
    "temporary": "is_temporary",
    "all": "TRUE",
}
TALLY = """
WITH lines (entry_id, whose, subject, subject_id, was, became) AS ({within}),
earlier (id, whose, subject, was, became) AS ({earlier}),
characters (id, name) AS ({characters}),
acts AS (
    SELECT lines.entry_id, whose, honour.trait_id, act.honour_id IS NULL AS is_temporary,
        CASE WHEN entry.reverses_id IS NULL THEN act.change ELSE -act.change END AS change
    FROM lines
    JOIN salon_act AS act ON subject = 'status_act' AND act.id = subject_id
    JOIN chronicle_entry AS entry ON entry.id = lines.entry_id
    LEFT JOIN salon_honour AS honour ON honour.id = act.honour_id
),
-- What a trait moved by, less what the entry's acts account for.
unexplained (entry_id, whose, trait_id, change, on_sheet) AS (
    SELECT entry_id, whose, subject_id, CAST(became AS int) - CAST(was AS int), 1
    FROM lines WHERE subject = 'trait' AND was <> became
    UNION ALL SELECT entry_id, whose, trait_id, -change, 0 FROM acts
),
steps AS (
    SELECT whose, change, is_temporary FROM acts
    UNION ALL SELECT whose, SUM(change), FALSE FROM unexplained
        GROUP BY entry_id, whose, trait_id HAVING MAX(on_sheet) = 1
    UNION ALL SELECT whose, 0, FALSE FROM lines WHERE subject = 'character'
),
-- Those who began with a trait, or Acknowledged.
holders AS (
    SELECT whose FROM earlier GROUP BY whose
    HAVING SUM(CASE subject WHEN 'trait' THEN CAST(became AS int) - CAST(was AS int) END) <> 0
    OR MAX(CASE subject WHEN 'character' THEN id END) = MAX(CASE became WHEN 'true' THEN id END)
),
-- Names come in by a union: for a join, PostgreSQL would fetch each character by her id.
listed AS (
    SELECT whose, MAX(name) AS name, MIN(place) AS place,
        SUM(CASE WHEN change > 0 THEN change ELSE 0 END) AS gained,
        SUM(CASE WHEN change < 0 THEN -change ELSE 0 END) AS lost
    FROM (
        SELECT id AS whose, name, 3 AS place, 0 AS change FROM characters
        UNION ALL SELECT whose, NULL, 2, 0 FROM holders
        UNION ALL SELECT whose, NULL, 1, CAST(change AS int) FROM steps WHERE {fits}
    ) AS found
    GROUP BY whose
)
SELECT whose, SUM(gained) OVER (), SUM(lost) OVER ()
FROM listed WHERE name IS NOT NULL AND place < 3
ORDER BY place, name LIMIT %s
"""


class Tally(NamedTuple):
    # The first few characters: those with a change that fits, and then the rest, each by name.
    ids: list[int]
    gained: int
    lost: int


def tally(reader: Member, span: Span, sort: str, *, unchanged: bool, most: int) -> Tally:
    """With `unchanged`, it lists those too who held some Status throughout."""
    within = status_lines(reader, span.through).filter(entry_id__gt=span.after)
    within = only_new(within) if span.only_new else within
    earlier = status_lines(reader, span.after)
    if not (unchanged and span.after):
        # No line has id 0, and `none()` would have no SQL.
        earlier = earlier.filter(pk=0)
    parts = {
        "within": within.values_list(
            "entry_id", "character_id", "subject", "subject_id", "before", "after"
        ),
        "earlier": earlier.values_list("pk", "character_id", "subject", "before", "after"),
        "characters": characters_for(reader).order_by().values_list("pk", "name"),
    }
    written = {name: rows.query.sql_with_params() for name, rows in parts.items()}
    sql = TALLY.format(fits=FITS[sort], **{name: sql for name, (sql, _) in written.items()})
    with connection.cursor() as cursor:
        cursor.execute(sql, [*(each for _, values in written.values() for each in values), most])
        rows = cursor.fetchall()
    _, gained, lost = rows[0] if rows else (0, 0, 0)
    return Tally([pk for pk, _, _ in rows], int(gained), int(lost))
