"""Things worth a look, each with its entry and a few of its lines."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Func, OuterRef, Q, QuerySet, Subquery

from chronicle.journal.reading import picked
from chronicle.models import Entry, Line
from chronicle.prepared import Rows
from chronicle.written import planned_once
from desk.audit.stories import Story, columns, tell
from desk.checks.finding import Finding
from desk.checks.looking import Item
from desk.checks.scope import Scope

FEW_LINES = 4
FEW_FINDINGS = 6


@dataclass(frozen=True)
class Shown:
    story: Story
    findings: list[Finding]
    more_findings: int
    more_lines: int


def shown(items: Sequence[Item], scope: Scope) -> list[Shown]:
    return shown_beside(items, scope, ())[0]


def shown_beside(
    items: Sequence[Item], scope: Scope, rows: Sequence[tuple[Any, ...]]
) -> tuple[list[Shown], list[Story]]:
    """With the stories of other `rows` on the same page, since one telling does for both."""
    few, counts = _telling(items, scope)
    others = {row[0] for row in rows}
    told = tell(scope.reader, [*rows, *_in_full(list(few - others))])
    stories = {story.entry.pk: story for story in _cut(told, few)}
    excerpts = [
        Shown(
            stories[item.entry_id],
            item.findings[:FEW_FINDINGS],
            max(len(item.findings) - FEW_FINDINGS, 0),
            max(counts.get(item.entry_id, 0) - FEW_LINES, 0),
        )
        for item in items
        if item.entry_id in stories
    ]
    return excerpts, _cut(told, others)


def _telling(items: Sequence[Item], scope: Scope) -> tuple[set[int], dict[int, int]]:
    """The ids of the lines to show, and how many lines each entry has."""
    few, counts = set[int](), {}
    # An entry may have lines for the whole cast. If it names nobody, its first few will do.
    unnamed = [item.entry_id for item in items if not item.named]
    # It saves nothing for one character.
    for entry_id, count, *first in () if scope.character_id else scope.ask(_openings, unnamed):
        if all(first):
            few.update(first)
            counts[entry_id] = count
    rest = {item.entry_id: item.named for item in items if item.entry_id not in counts}
    lines = defaultdict(list)
    for entry_id, pk, whose in scope.ask(_lines_of, list(rest)):
        lines[entry_id].append((whose not in rest[entry_id], pk))
    for entry_id, its in lines.items():
        # Those of the characters in question come first.
        few.update(pk for _, pk in sorted(its, key=lambda line: line[0])[:FEW_LINES])
        counts[entry_id] = len(its)
    return few, counts


def _openings(lines: QuerySet[Line], entry_ids: list[int]) -> Rows:
    """Each entry, how many lines it has, and the first few that are not routine."""
    its = lines.filter(entry=OuterRef("pk"))
    # Given `Count` and its GROUP BY, SQLite reads the whole chronicle.
    count = its.values_list(Func("pk", function="COUNT"))
    of_note = its.filter(routine=False).order_by("pk").values("pk")
    first = (Subquery(of_note[n : n + 1]) for n in range(FEW_LINES))
    return Entry.objects.filter(pk__in=entry_ids).values_list("pk", Subquery(count), *first)


def _lines_of(lines: QuerySet[Line], entry_ids: list[int]) -> Rows:
    wanted = picked(lines, Q(entry_id__in=entry_ids)).order_by("routine", "pk")
    return wanted.values_list("entry_id", "pk", "character_id")


@planned_once
def _in_full(line_ids: list[int]) -> Rows:
    return columns(Line.objects.filter(pk__in=line_ids))


def _cut(stories: list[Story], line_ids: Collection[int]) -> list[Story]:
    kept = ([told for told in story.lines if told.line.id in line_ids] for story in stories)
    return [replace(story, lines=its) for story, its in zip(stories, kept, strict=True) if its]
