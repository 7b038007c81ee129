"""Lines gathered under their entries, in words, for a page or a spreadsheet."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from django.db.models import F, QuerySet

from chronicle.figures import long_date
from chronicle.journal.display import Shown, Stored, names_in, show
from chronicle.journal.reading import staff_note_for
from chronicle.models import Entry, Line, Member
from sheets.models import Character


class Told(NamedTuple):
    line: Stored
    character: str
    shown: Shown
    remark: str


@dataclass
class Story:
    entry: Entry
    who: str
    staff_note: str
    reversed_by: int | None
    lines: list[Told] = field(default_factory=list)


def columns(lines: QuerySet[Line]) -> QuerySet[Any, Any]:
    return lines.values_list(*Stored._fields)


def tell(reader: Member, rows: Iterable[tuple[Any, ...]]) -> list[Story]:
    """Entries come in the order of the rows; within each, lines are as they were written."""
    lines = [Stored(*row) for row in rows]
    names = names_in(lines)
    named = Character.objects.filter(pk__in={line.character_id for line in lines})
    characters = dict(named.values_list("pk", "name"))
    entries = (
        Entry.objects.annotate(actor_name=F("actor__name"), reversed_by=F("reversal"))
        .filter(pk__in={line.entry_id for line in lines})
        .in_bulk()
    )
    stories: dict[int, Story] = {}
    for line in lines:
        if line.entry_id not in stories:
            entry = entries[line.entry_id]
            who = _who(entry, entry.actor_name)
            stories[entry.pk] = Story(entry, who, staff_note_for(reader, entry), entry.reversed_by)
        whose = characters.get(line.character_id or 0, "")
        stories[line.entry_id].lines.append(Told(line, whose, show(line, names), _remark(line)))
    for story in stories.values():
        story.lines.sort(key=lambda told: told.line.id)
    return list(stories.values())


def _who(entry: Entry, name: str | None) -> str:
    if entry.actor_id:
        return name or "A former member"
    return f"The {entry.role}"


def _remark(line: Stored) -> str:
    if line.detail and "category" in line.detail:
        earned = long_date(date.fromisoformat(line.detail["earned_on"]))
        return f"{line.detail['category']}, earned {earned}"
    return ""
