"""Turning the stored values of lines into words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

from django.db import models

from chronicle.figures import dollars, long_date, plain
from chronicle.journal.tracking import column, subjects
from chronicle.periods.moments import spoken

NOTHING = "—"

Names = Mapping[tuple[type[models.Model], int], str]


class Stored(NamedTuple):
    """The columns of a line that it takes to show it."""

    id: int
    entry_id: int
    character_id: int | None
    kind: str
    subject: str
    subject_id: int
    field: str
    label: str
    before: Any
    after: Any
    detail: Any


class Shown(NamedTuple):
    label: str
    before: str
    after: str
    change: str


def names_in(lines: Iterable[Stored]) -> Names:
    """The present name of every row that these lines point at: a query for each model."""
    wanted: dict[type[models.Model], set[int]] = defaultdict(set)
    for line in lines:
        model = subjects()[line.subject]
        if model.named_when_read:
            wanted[model].add(line.subject_id)
        if target := _target(line.subject, line.field):
            wanted[target].update(pk for pk in (line.before, line.after) if pk)
    return {
        (model, pk): str(row)
        for model, ids in wanted.items()
        for pk, row in model._base_manager.in_bulk(ids).items()
    }


def label_of(line: Stored, names: Names) -> str:
    model = subjects()[line.subject]
    return f"{names[model, line.subject_id]}: {line.label}" if model.named_when_read else line.label


def show(line: Stored, names: Names) -> Shown:
    model, label = subjects()[line.subject], label_of(line, names)
    tracked = model.tracked[line.field]
    change = ""
    if tracked.amount:
        difference = Decimal(line.after) - Decimal(line.before)
        change = (
            dollars(int(difference), signed=True)
            if tracked.cents
            else plain(difference, signed=True)
        )
    before = value_text(line.subject, line.field, line.before, names)
    return Shown(label, before, value_text(line.subject, line.field, line.after, names), change)


def value_text(subject: str, field: str, stored: Any, names: Names | None = None) -> str:
    if stored is None or stored in ("", [], {}):
        return NOTHING
    if isinstance(stored, bool):
        return "yes" if stored else "no"
    model = subjects()[subject]
    if model.tracked[field].cents:
        return dollars(stored)
    if target := _target(subject, field):
        if names is None:
            return str(target._base_manager.get(pk=stored))
        return names.get((target, stored), NOTHING)
    declared = column(model, field)
    if declared.choices:
        return str(dict(declared.flatchoices).get(stored, stored))
    if isinstance(declared, models.DateTimeField):
        return spoken(datetime.fromisoformat(stored))
    if isinstance(declared, models.DateField):
        return long_date(date.fromisoformat(stored))
    if isinstance(declared, models.DecimalField | models.IntegerField):
        return plain(Decimal(stored))
    return ", ".join(map(str, stored)) if isinstance(stored, list) else str(stored)


@cache
def _target(subject: str, field: str) -> type[models.Model] | None:
    target = column(subjects()[subject], field).related_model
    return target if isinstance(target, type) else None
