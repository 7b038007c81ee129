"""A whole chronicle as one JSON document, with a row on each line."""

import json
from collections.abc import Iterator
from typing import IO, Any

from django.apps import apps
from django.db.models import JSONField

from chronicle.hosting.database import snapshot
from chronicle.models import Member
from chronicle.refusal import Refusal
from desk.backups import rows
from desk.exports.tables import EXPORTED, Table

FORMAT = "nightledger-chronicle"
# New tables and columns leave it alone. Raise it when one is removed, or changes its meaning.
VERSION = 1


def obstacle(reader: Member) -> str:
    if not reader.is_storyteller:
        return "Only a storyteller can take the whole chronicle."
    if reader.shut_characters or reader.shut_plots:
        return (
            "You are shut out of part of this chronicle, so you cannot take the whole of it. "
            "Ask another storyteller."
        )
    return ""


def write(reader: Member, file: IO[bytes]) -> None:
    if why := obstacle(reader):
        raise Refusal(why)
    head = {"format": FORMAT, "version": VERSION, "slug": reader.chronicle.slug}
    file.write(_json(head).removesuffix(b"}") + b', "tables": {')
    with snapshot():
        for number, (label, table) in enumerate(sorted(EXPORTED.items())):
            file.write((b",\n" if number else b"\n") + _json(label.lower()) + b": [")
            for count, row in enumerate(_rows(reader, label, table)):
                file.write((b",\n" if count else b"\n") + _json(row))
            file.write(b"]")
    file.write(b"\n}}\n")


def _rows(reader: Member, label: str, table: Table) -> Iterator[dict[str, Any]]:
    model = apps.get_model(label)
    fields = [each for each in rows.columns_of(model) if each.name not in table.without]
    found = model._base_manager.filter(**{table.path: reader.chronicle_id})
    for values in rows.read(found.filter(table.only(reader)) if table.only else found, fields):
        yield {
            field.attname: _parsed(value) if value and isinstance(field, JSONField) else value
            for field, value in zip(fields, values, strict=True)
        }


def _parsed(text: str) -> Any:
    # PostgreSQL keeps an object's keys in an order of its own.
    return json.loads(text, object_pairs_hook=lambda pairs: dict(sorted(pairs)))


def _json(value: Any) -> bytes:
    # Half a surrogate pair comes out as the escape that JSON would give it.
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")
