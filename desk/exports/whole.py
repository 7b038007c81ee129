"""A whole chronicle as one JSON document, with a row on each line."""

import json
from collections.abc import Iterator
from typing import IO, Any

from django.apps import apps
from django.db import connection
from django.db.models import JSONField

from chronicle.hosting.database import snapshot
from chronicle.models import Member
from chronicle.refusal import Refusal
from desk.backups import rows
from desk.backups.archive import in_pieces
from desk.exports.tables import EXPORTED, Table

FORMAT = "nightledger-chronicle"
# New tables and columns leave it alone. Raise it when one is removed, or changes its meaning.
VERSION = 1
ENCODER = json.JSONEncoder(ensure_ascii=False, default=rows.as_text, check_circular=False)
# PostgreSQL keeps an object's keys in an order of its own.
DECODER = json.JSONDecoder(object_pairs_hook=lambda pairs: dict(sorted(pairs)))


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
            found = enumerate(_rows(reader, label, table))
            lines = ((b",\n" if count else b"\n") + _json(row) for count, row in found)
            file.writelines(in_pieces(lines))
            file.write(b"]")
    file.write(b"\n}}\n")


def _rows(reader: Member, label: str, table: Table) -> Iterator[dict[str, Any]]:
    model = apps.get_model(label)
    fields = [each for each in rows.columns_of(model) if each.name not in table.without]
    found = model._base_manager.filter(**{table.path: reader.chronicle_id})
    found = found.filter(table.only(reader)) if table.only else found
    if connection.vendor == "sqlite":
        # It would otherwise copy every row to a temporary file, to sort them there.
        found = model._base_manager.filter(pk__in=found.values("pk"))
    names = [each.attname for each in fields]
    texts = [each.attname for each in fields if isinstance(each, JSONField)]
    for values in rows.read(found, fields):
        row = dict(zip(names, values, strict=True))
        for name in texts:
            if text := row[name]:
                row[name] = DECODER.decode(text)
        yield row


def _json(value: Any) -> bytes:
    # Half a surrogate pair comes out as the escape that JSON would give it.
    return ENCODER.encode(value).encode(errors="backslashreplace")
