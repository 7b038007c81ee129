"""Mending a mistake with one entry that undoes another."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import nullcontext
from dataclasses import replace
from decimal import Decimal
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from chronicle.calendar.services import follow_reversal
from chronicle.journal.display import value_text
from chronicle.journal.reading import worded_change
from chronicle.journal.tracking import (
    WITHDRAWN,
    Audience,
    Journaled,
    Kind,
    decode,
    encode,
    subjects,
)
from chronicle.journal.writing import Actor, OpenEntry, open_entry
from chronicle.models import Entry, Line, Member
from chronicle.prepared import Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once

REVERSAL = "journal.reverse"
# In an entry's detail: why it is reversed only by `withdrawing`.
UNDONE_ELSEWHERE = "undone_elsewhere"


class Blocked(Refusal):
    """Another entry has to be reversed first."""

    def __init__(self, message: str, blocker: Entry) -> None:
        super().__init__(message)
        self.blocker = blocker


class Shortfall(NamedTuple):
    """An amount that a reversal would take below nothing."""

    row: Journaled
    line: Line
    now: Decimal | int
    left: Decimal | int


class AlreadyUsed(Refusal):
    def __init__(self, shortfalls: Sequence[Shortfall]) -> None:
        row, line, now, left = shortfalls[0]
        super().__init__(
            f"{_name(row, line)} is now {_shown(line, now)}, and this would leave it at "
            f"{_shown(line, left)}. Reverse what used it first."
        )
        self.shortfalls = shortfalls


def reverse(
    storyteller: Actor,
    original: Entry,
    *,
    reason: str,
    staff_note: str = "",
    may_owe: Collection[tuple[str, str]] = (),
    withdrawing: bool = False,
) -> Entry:
    """`may_owe` names amounts, by subject and field, that may be left in debt as an override.

    `withdrawing` also takes back the permanent rows that it made, where their model allows.
    """
    title = f"Reversed: {original.title}"
    with open_entry(storyteller, REVERSAL, title, reason=reason, staff_note=staff_note) as entry:
        if not reason.strip():
            raise Refusal("A reversal needs a reason.")
        _check_standing(entry, original)
        entry.record.reverses_id = original.pk
        lines = _lines_of(original.pk)
        if not withdrawing and (why_not := original.detail.get(UNDONE_ELSEWHERE)):
            raise Refusal(why_not)
        births = [line for line in lines if withdrawing and _can_be_withdrawn(line)]
        lines = [line for line in lines if not (withdrawing and _can_be_withdrawn(line))]
        _check_reversible(lines)
        rows = _load_rows(entry, [*lines, *births])
        amounts = _amounts(rows, lines)
        with entry.together():
            for routine, run in groupby(lines, attrgetter("routine")):
                with entry.routine() if routine else nullcontext():
                    for line in run:
                        _undo(entry, rows[line.subject, line.subject_id], line)
            for line in births:
                entry.set(rows[line.subject, line.subject_id], WITHDRAWN, True)
            _check_amounts(entry, amounts, may_owe)
        # Each app sees the result before it commits, and may still refuse it.
        for check in settings.REVERSAL_CHECKS:
            import_string(check)(entry)
        follow_reversal(entry)
    return entry.record


def trial(
    storyteller: Member, original: Entry, *, may_owe: Collection[tuple[str, str]] = ()
) -> Refusal | None:
    """Why the entry cannot be reversed now, found by trying and rolling back."""
    with transaction.atomic():
        try:
            reverse(storyteller, original, reason="A trial", may_owe=may_owe)
        except Refusal as refusal:
            return refusal
        transaction.set_rollback(True)
    return None


def obstacle(storyteller: Member, original: Entry) -> str:
    return str(trial(storyteller, original) or "")


def _check_standing(entry: OpenEntry, original: Entry) -> None:
    if original.chronicle_id != entry.chronicle.pk:
        raise Refusal("That entry is not in this chronicle.")
    if original.reverses_id:
        raise Refusal("A reversal cannot itself be reversed. Do the original act again.")
    for earlier in _reversal_of(original.pk):
        raise Refusal(f"This was already reversed, by entry {earlier}.")
    for blocker in _latest_dependant(original.pk):
        raise Blocked(
            f"Entry {blocker.pk} ({blocker.title}) relies on this. Reverse that first.", blocker
        )


@written_once
def _reversal_of(entry_id: int) -> Rows:
    return Entry.objects.filter(reverses=entry_id).values_list("pk", flat=True)


@written_once
def _latest_dependant(entry_id: int) -> Rows:
    return Entry.objects.filter(relies_on__basis=entry_id, reversal=None).order_by("-id")[:1]


@written_once
def _lines_of(entry_id: int) -> Rows:
    return Line.objects.filter(entry=entry_id).order_by("-id")


def _can_be_withdrawn(line: Line) -> bool:
    return line.born is not None and WITHDRAWN in subjects()[line.subject].tracked


def _check_reversible(newest_first: Sequence[Line]) -> None:
    """What can never be reversed is said first, so that nobody clears a lesser obstacle in vain."""
    for line in reversed(newest_first):
        model = subjects()[line.subject]
        if why_not := model.irreversible or (model.permanent if line.born is not None else ""):
            raise Refusal(why_not)


def _load_rows(entry: OpenEntry, lines: Sequence[Line]) -> dict[tuple[str, int], Journaled]:
    wanted = defaultdict(set)
    for line in lines:
        wanted[line.subject].add(line.subject_id)
    return {
        (subject, row.pk): row
        for subject, ids in wanted.items()
        for row in entry.load_all(subjects()[subject], ids)
    }


def _amounts(
    rows: dict[tuple[str, int], Journaled], lines: Sequence[Line]
) -> list[tuple[Journaled, Line, Any]]:
    """Each amount that must not go below nothing, once, as it stands before the reversal."""
    found = {}
    for line in lines:
        row = rows[line.subject, line.subject_id]
        tracked = row.tracked[line.field]
        if tracked.amount and not tracked.signed:
            found[line.subject, row.pk, line.field] = row, line, getattr(row, line.field)
    return list(found.values())


def _check_amounts(
    entry: OpenEntry,
    amounts: Sequence[tuple[Journaled, Line, Any]],
    may_owe: Collection[tuple[str, str]],
) -> None:
    # A debt that the reversal lessens, or leaves alone, is no obstacle.
    short = [
        Shortfall(row, line, now, left)
        for row, line, now in amounts
        if (left := getattr(row, line.field)) < min(now, 0)
    ]
    if refused := [each for each in short if (each.line.subject, each.line.field) not in may_owe]:
        raise AlreadyUsed(refused)
    if short:
        entry.depart_from(
            f"{label} was taken below nothing, leaving a debt."
            for label in sorted({each.line.label for each in short})
        )


def _undo(entry: OpenEntry, row: Journaled, line: Line) -> None:
    if line.before == line.after:
        return
    tracked = row.tracked[line.field]
    before = decode(type(row), line.field, line.before)
    after = decode(type(row), line.field, line.after)
    current = getattr(row, line.field)
    if not tracked.amount and current != after:
        raise _changed_since(row, line, current, after)
    restored = current - (after - before) if tracked.amount else before
    described = replace(
        tracked, label=line.label, kind=Kind(line.kind), audience=Audience(line.audience)
    )
    worded = worded_change(line.detail)
    detail = {"was": worded[1], "now": worded[0]} if worded else None
    entry.set(
        row, line.field, restored, about=line.character_id, described=described, detail=detail
    )


def _changed_since(row: Journaled, line: Line, current: Any, after: Any) -> Refusal:
    if isinstance(current, dict):
        # One stored value holds many settings, so the later change may be to another of them.
        what = f"{row.tracked[line.field].label} of {row} changed again after this."
    else:
        what = (
            f"{_name(row, line)} has changed since: "
            f"it is {_shown(line, current)}, not {_shown(line, after)}."
        )
    message = f"{what} Reverse the later change first."
    later = Line.objects.filter(
        subject=line.subject,
        subject_id=line.subject_id,
        field=line.field,
        entry_id__gt=line.entry_id,
        entry__reverses=None,
        entry__reversal=None,
    )
    latest = later.select_related("entry").order_by("-id").first()
    return Blocked(message, latest.entry) if latest else Refusal(message)


def _name(row: Journaled, line: Line) -> str:
    return line.label if str(row) in line.label else f"{line.label} of {row}"


def _shown(line: Line, value: Any) -> str:
    return value_text(line.subject, line.field, encode(value))
