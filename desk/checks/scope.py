"""The lines that an auditor is reading, said so that every choice has its SQL kept."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from chronicle.journal.models import STATUS, XP
from chronicle.journal.reading import lines_to_pick_from, of_kinds
from chronicle.models import Entry, Line, Member
from chronicle.prepared import Rows
from chronicle.written import planned_once
from desk.checks.marks import only_new

AUDITED = (*XP, *STATUS)

# Takes the lines and then any values, on the terms of `planned_once`.
Question = Callable[..., Rows]


@dataclass(frozen=True)
class Scope:
    reader: Member
    # Empty for every kind.
    kinds: tuple[str, ...] = AUDITED
    new: bool = False
    character_id: int | None = None
    # By whom and when. `ask` leaves this to `fitting`, so that its SQL is the same without it.
    entries: QuerySet[Entry] | None = None

    def fitting(self, entry_ids: set[int]) -> set[int]:
        if self.entries is None:
            return entry_ids
        return set(self.entries.filter(pk__in=entry_ids).values_list("pk", flat=True))

    def ask(self, question: Question, *values: Any) -> list[Any]:
        shape = (self.kinds, self.new, bool(self.character_id))
        return _ask(self.reader, self.character_id or 0, *values, question=question, shape=shape)


@planned_once
def _ask(reader: Member, whose: int, *values: Any, question: Question, shape: Any) -> Rows:
    kinds, new, of_one = shape
    return question(_lines(reader, whose if of_one else None, kinds, new), *values)


def _lines(reader: Member, whose: int | None, kinds: tuple[str, ...], new: bool) -> QuerySet[Line]:
    lines = lines_to_pick_from(reader)
    if kinds:
        lines = of_kinds(lines, *kinds)
    if whose is not None:
        lines = lines.filter(character_id=whose)
    return only_new(lines) if new else lines
