"""Saving prose that someone may have changed since its form was drawn."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from django import forms
from django.db import models

from chronicle.refusal import Refusal

Row = TypeVar("Row", bound=models.Model)


class Overtaken(Refusal):
    def __init__(self, stamp: str) -> None:
        super().__init__(
            "This was changed while you were writing, so nothing was saved. The other version is "
            "shown below yours. Save again to put yours in its place."
        )
        self.stamp = stamp


def stamp_of(row: models.Model, fields: Iterable[str]) -> str:
    values = [row.serializable_value(name) for name in sorted(fields)]
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:16]


def rewrite(readable: models.QuerySet[Row], pk: int, values: Mapping[str, Any], seen: str) -> Row:
    """Call it under the lock. `seen` is the stamp of these same fields, as her form had them."""
    row = readable.filter(pk=pk).first()
    if not row:
        raise Refusal("That has just been deleted. Copy your text before you leave this page.")
    if (stamp := stamp_of(row, values)) != seen:
        raise Overtaken(stamp)
    for name, value in values.items():
        setattr(row, name, value)
    row.save(update_fields=list(values))
    return row


@contextmanager
def catching_up(form: forms.BaseForm) -> Iterator[None]:
    """Once she has been shown the other version, her next save goes through."""
    try:
        yield
    except Overtaken as overtaken:
        data = form.data.copy()  # type: ignore[attr-defined]
        data["seen"] = {"stamp": overtaken.stamp}
        form.data = data
        raise
