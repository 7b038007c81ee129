"""What an open entry reads. An ending asks every subject in turn, so the SQL is written once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from django.db.models import Model

from chronicle.journal.tracking import Journaled
from chronicle.models import Line
from chronicle.prepared import Rows
from chronicle.written import planned_once, written_once

# More than this is left to Django, which knows how many values a database takes at once.
FEW = 500


def rows_by_id(model: type[Journaled], chronicle_id: int, ids: Sequence[int]) -> list[Any]:
    if len(ids) > FEW:
        return list(model.rows_of(chronicle_id).in_bulk(ids).values())
    return _rows(chronicle_id, list(ids), model=model)


@written_once
def _rows(chronicle_id: int, ids: list[int], *, model: type[Journaled]) -> Rows:
    return model.rows_of(chronicle_id).filter(pk__in=ids).order_by()


def births_of(model: type[Journaled], ids: Iterable[int]) -> list[int]:
    """The ids of the entries that created these rows."""
    if isinstance(ids, list) and 0 < len(ids) <= FEW:
        return _few_births(ids, subject=model.subject)
    return list(_births(ids, subject=model.subject))


def _births(ids: Iterable[int], *, subject: str) -> Rows:
    lines = Line.objects.filter(subject=subject, subject_id__in=ids, born__isnull=False)
    return lines.values_list("entry_id", flat=True)


_few_births = written_once(_births)


@written_once
def last_to_set(subject_id: int, *, subject: str, field: str) -> Rows:
    """The id of the standing entry that last set this value, if one did."""
    lines = Line.objects.filter(subject=subject, subject_id=subject_id, field=field)
    standing = lines.filter(entry__reverses=None, entry__reversal=None)
    return standing.order_by("-id").values_list("entry_id", flat=True)[:1]


def ids_where(
    model: type[Journaled],
    among: Callable[[int], Rows] | None,
    chronicle_id: int,
    terms: Mapping[str, Any],
) -> list[int]:
    """A term that is a row or a moment is a blank. Any other is part of the SQL."""
    blanks = {path: value for path, value in terms.items() if isinstance(value, Model | date)}
    values = (value.pk if isinstance(value, Model) else value for value in blanks.values())
    fixed = tuple(term for term in terms.items() if term[0] not in blanks)
    return _ids(chronicle_id, *values, model=model, among=among, paths=tuple(blanks), fixed=fixed)


@planned_once
def _ids(
    chronicle_id: int,
    *values: int | date,
    model: type[Journaled],
    among: Callable[[int], Rows] | None,
    paths: tuple[str, ...],
    fixed: tuple[tuple[str, Any], ...],
) -> Rows:
    rows = among(chronicle_id) if among else model._default_manager.all()
    rows = rows.filter(**dict(zip(paths, values, strict=True)), **dict(fixed))
    return (rows if rows.ordered else rows.order_by("pk")).values_list("pk", flat=True)
