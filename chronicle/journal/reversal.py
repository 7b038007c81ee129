"""Mending a mistake with one entry that undoes another."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from chronicle.calendar.services import follow_reversal
from chronicle.journal.display import value_text
from chronicle.journal.tracking import Audience, Journaled, Kind, decode, encode, subjects
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Entry, Line, Member
from chronicle.refusal import Refusal

REVERSAL = "journal.reverse"


def reverse(storyteller: Member, original: Entry, *, reason: str, staff_note: str = "") -> Entry:
    title = f"Reversed: {original.title}"
    with open_entry(storyteller, REVERSAL, title, reason=reason, staff_note=staff_note) as entry:
        if not reason.strip():
            raise Refusal("A reversal needs a reason.")
        _check_standing(entry, original)
        entry.record.reverses_id = original.pk
        lines = list(original.lines.order_by("-id"))
        _check_reversible(lines)
        rows = _load_rows(entry, lines)
        with entry.together():
            for routine, run in groupby(lines, attrgetter("routine")):
                with entry.routine() if routine else nullcontext():
                    for line in run:
                        _undo(entry, rows[line.subject, line.subject_id], line)
        # Each app sees the result before it commits, and may still refuse it.
        for check in settings.REVERSAL_CHECKS:
            import_string(check)(entry)
        follow_reversal(entry)
    return entry.record


def obstacle(storyteller: Member, original: Entry) -> str:
    """Why the entry cannot be reversed now, found by trying and rolling back."""
    with transaction.atomic():
        try:
            reverse(storyteller, original, reason="A trial")
        except Refusal as refusal:
            return str(refusal)
        transaction.set_rollback(True)
    return ""


def _check_standing(entry: OpenEntry, original: Entry) -> None:
    if original.chronicle_id != entry.chronicle.pk:
        raise Refusal("That entry is not in this chronicle.")
    if original.reverses_id:
        raise Refusal("A reversal cannot itself be reversed. Do the original act again.")
    if earlier := Entry.objects.filter(reverses=original).first():
        raise Refusal(f"This was already reversed, by entry {earlier.pk}.")
    dependants = Entry.objects.filter(relies_on__basis=original, reversal=None)
    if blocker := dependants.order_by("-id").first():
        raise Refusal(f"Entry {blocker.pk} ({blocker.title}) relies on this. Reverse that first.")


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


def _undo(entry: OpenEntry, row: Journaled, line: Line) -> None:
    if line.before == line.after:
        return
    tracked = row.tracked[line.field]
    before = decode(type(row), line.field, line.before)
    after = decode(type(row), line.field, line.after)
    current = getattr(row, line.field)

    def shown(value: Any) -> str:
        return value_text(line.subject, line.field, encode(value))

    name = line.label if str(row) in line.label else f"{line.label} of {row}"
    if tracked.amount:
        restored = current - (after - before)
        if restored < 0 and not tracked.signed:
            raise Refusal(
                f"{name} is now {shown(current)}, and this would leave it at {shown(restored)}. "
                "Reverse what used it first."
            )
    elif current == after:
        restored = before
    else:
        raise Refusal(
            f"{name} has changed since: it is {shown(current)}, not {shown(after)}. "
            "Reverse the later change first."
        )
    described = replace(
        tracked, label=line.label, kind=Kind(line.kind), audience=Audience(line.audience)
    )
    entry.set(row, line.field, restored, about=line.character_id, described=described)
