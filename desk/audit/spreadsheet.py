"""The audit as CSV."""

import re
from collections.abc import Iterator

from django.db.models import QuerySet

from chronicle.journal.reading import worded_change
from chronicle.journal.tracking import subjects
from chronicle.models import Line, Member
from desk.audit.stories import Story, columns, tell
from desk.spreadsheets.inert import as_csv, heading

HEADER = (
    *("entry", "time", "night", "actor", "role", "act", "character", "kind", "what"),
    *("before", "after", "change", "detail", "reason", "staff_note"),
    *("override", "own_character", "reverses", "reversed_by"),
)
LINES_AT_A_TIME = 900


def chunks(reader: Member, lines: QuerySet[Line]) -> Iterator[str]:
    """The file, oldest line first, a piece at a time so that ten years need little memory."""
    yield heading(HEADER)
    after = 0
    while rows := list(columns(lines.filter(pk__gt=after).order_by("pk"))[:LINES_AT_A_TIME]):
        after = rows[-1][0]
        yield as_csv(row for story in tell(reader, rows) for row in _rows(reader, story))


def _rows(reader: Member, story: Story) -> Iterator[tuple[object, ...]]:
    entry = story.entry
    at = entry.at.astimezone(reader.chronicle.zone).isoformat(sep=" ", timespec="seconds")
    for line, character, shown, remark in story.lines:
        values = [shown.before, shown.after, shown.change]
        tracked = subjects()[line.subject].tracked[line.field]
        is_figure = (tracked.amount or tracked.cents) and not worded_change(line.detail)
        yield (
            *(entry.pk, at, entry.night, story.who, entry.role, entry.title, character, line.kind),
            shown.label,
            *(map(_figure, values) if is_figure else values),
            *(remark, entry.reason, story.staff_note),
            "yes" if entry.override else "",
            "yes" if entry.own_character else "",
            *(entry.reverses_id, story.reversed_by),
        )


def _figure(shown: str) -> str:
    """An amount as a spreadsheet can add it up."""
    return re.sub(r"[$,+]", "", shown).replace("−", "-")
