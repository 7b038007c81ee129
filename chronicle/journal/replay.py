"""Replaying the journal: to a point in the past, or to compare it with current values."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import connection
from django.db.models import Max, Min, QuerySet, TextField
from django.db.models.functions import Cast

from chronicle.hosting.database import snapshot
from chronicle.journal.display import Stored
from chronicle.journal.reading import worded_change
from chronicle.journal.tracking import Journaled, column, encode, subjects
from chronicle.models import Chronicle, Line


@dataclass(frozen=True)
class Difference:
    character_id: int | None
    text: str


@dataclass
class _Replayed:
    pk: int
    character_id: int | None
    values: dict[str, Any]
    breaks: list[str]


def latest_values(lines: QuerySet[Line]) -> QuerySet[Any, Any]:
    """For `values_after`: each row's first line, and the last line for each field."""
    births = lines.filter(born__isnull=False).values("id")
    # Given either of two lists, PostgreSQL reads the whole journal.
    wanted = Line.objects.filter(pk__in=births.union(_ends(lines, Max)))
    return wanted.order_by("id").values_list("subject", "subject_id", "field", "after", "born")


def values_after(latest: Iterable[tuple[Any, ...]]) -> dict[tuple[str, int], dict[str, Any]]:
    """The stored values of each row, by subject and id, as some lines left them."""
    rows: dict[tuple[str, int], dict[str, Any]] = {}
    for subject, pk, field, after, born in latest:
        rows.setdefault((subject, pk), {}).update(born or {field: after})
    return rows


def first_and_last(lines: QuerySet[Line]) -> QuerySet[Any, Any]:
    """For `net_changes`: those two lines for each value."""
    wanted = Line.objects.filter(pk__in=_ends(lines, Min).union(_ends(lines, Max)))
    return wanted.order_by("id").values_list(*Stored._fields)


def net_changes(ends: Iterable[tuple[Any, ...]]) -> list[Stored]:
    """One line for each value that some lines left different: first before, last after."""
    firsts: dict[tuple[str, int, str], Stored] = {}
    net = {}
    for line in map(Stored._make, ends):
        key = line.subject, line.subject_id, line.field
        first = firsts.setdefault(key, line)
        was, now = worded_change(first.detail), worded_change(line.detail)
        detail = {"was": was[0], "now": now[1]} if was and now else None
        net[key] = line._replace(before=first.before, detail=detail)
    return [line for line in net.values() if line.before != line.after]


def _ends(lines: QuerySet[Line], end: type[Min | Max]) -> QuerySet[Any, Any]:
    return lines.values("subject", "subject_id", "field").annotate(end=end("id")).values("end")


def differences(chronicle_id: int, only: Collection[str] | None = None) -> list[Difference]:
    """Where the journal and current values disagree, for every subject or `only` for some."""
    models = [model for name, model in subjects().items() if only is None or name in only]
    # Not the chronicle's lock: a long journal would keep play waiting.
    with snapshot():
        _make_room()
        used = _subjects_in_use(models, chronicle_id)
        models = [model for model in models if model.subject in used]
        return [found for model in models for found in _compare(model, chronicle_id)]


def _make_room() -> None:
    """A character's lines lie on a page for each night, and the next character's on the same.

    SQLite's own 2 MB would have forgotten the first of those pages before it reached the last.
    """
    if connection.vendor == "sqlite":
        connection.connection.execute("PRAGMA cache_size = -16000")


def _subjects_in_use(models: list[type[Journaled]], chronicle_id: int) -> set[str]:
    """Those with a row or a line. One query, since most chronicles leave most subjects empty."""
    quote = connection.ops.quote_name
    parts: list[str] = []
    values: list[str | int] = []
    for model in models:
        owner = "id" if model is Chronicle else "chronicle_id"
        parts.append(
            f"SELECT %s WHERE EXISTS (SELECT 1 FROM {quote(model._meta.db_table)} "
            f"WHERE {owner} = %s) OR EXISTS (SELECT 1 FROM {quote(Line._meta.db_table)} "
            "WHERE subject = %s AND chronicle_id = %s)"
        )
        values += [model.subject, chronicle_id] * 2
    if not parts:
        return set()
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(parts), values)
        return {subject for (subject,) in cursor.fetchall()}


def _compare(model: type[Journaled], chronicle_id: int) -> Iterator[Difference]:
    """Walk rows and their histories side by side in id order, so memory stays flat."""
    noun = model._meta.verbose_name
    histories = _replay(model, chronicle_id)
    history = next(histories, None)
    for row in model.every_row_of(chronicle_id).order_by("pk").iterator(2000):
        while history and history.pk < row.pk:
            yield _vanished(model, history)
            history = next(histories, None)
        if not history or history.pk != row.pk:
            yield Difference(row.concerns(), f"{noun} {row.pk} ({row}) is not in the journal")
            continue
        whose = row.concerns() or history.character_id
        for text in history.breaks:
            yield Difference(whose, f"{noun} {row.pk}: {text}")
        for field, value in row.snapshot().items():
            unknown = field in model.adopted and field not in history.values
            if not unknown and history.values.get(field) != value:
                yield Difference(
                    whose,
                    f"{field} of {noun} {row.pk} ({row}) is {value!r}, "
                    f"but the journal says {history.values.get(field)!r}",
                )
        history = next(histories, None)
    while history:
        yield _vanished(model, history)
        history = next(histories, None)


def _vanished(model: type[Journaled], history: _Replayed) -> Difference:
    text = f"{model._meta.verbose_name} {history.pk} is in the journal, but its row is gone"
    return Difference(history.character_id, text)


def _replay(model: type[Journaled], chronicle_id: int) -> Iterator[_Replayed]:
    # Parsed below, in half the time that the fields would take over it.
    texts = [Cast(name, TextField()) for name in ("before", "after", "born")]
    parse = json.JSONDecoder().decode
    lines = (
        Line.objects.filter(chronicle_id=chronicle_id, subject=model.subject)
        .order_by("subject_id", "id")
        .values_list("subject_id", "entry_id", "character_id", "field", *texts)
    )
    # A field added since a row was made is not in its first line, and began at its default.
    unborn = {
        field: encode(column(model, field).get_default())
        for field in (*model.fixed, *model.tracked)
        if field not in model.adopted
    }
    for pk, history in groupby(lines.iterator(2000), itemgetter(0)):
        row = _Replayed(pk, None, {}, [])
        for _, entry_id, character_id, field, before, after, born in history:
            row.character_id = character_id or row.character_id
            if born and (values := parse(born)) is not None:
                row.values = unborn | values
                continue
            before = before and parse(before)
            # Without this, the next honest entry would carry a hand edit into the books.
            unknown = field in model.adopted and field not in row.values
            if not unknown and row.values.get(field) != before:
                row.breaks.append(
                    f"{field} was {row.values.get(field)!r} by the journal, "
                    f"but entry {entry_id} found it at {before!r}"
                )
            row.values[field] = after and parse(after)
        yield row
