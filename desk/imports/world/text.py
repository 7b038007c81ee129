"""Making a file's words and dates fit."""

import re
from collections.abc import Sequence
from dataclasses import fields, replace
from datetime import UTC, date, datetime, time
from typing import Any, TypeVar

from chronicle import clock
from chronicle.figures import long_date
from chronicle.models import Chronicle

Record = TypeVar("Record")

# PostgreSQL stores no NUL, and UTF-8 no lone surrogate.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
YEARS = range(1900, 3000)


def storable(records: Sequence[Record]) -> list[Record]:
    return [_cleaned(each) for each in records]


def _cleaned(value: Any) -> Any:
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, list | tuple):
        return tuple(map(_cleaned, value))
    if hasattr(value, "__dataclass_fields__"):
        return replace(value, **{f.name: _cleaned(getattr(value, f.name)) for f in fields(value)})
    return value


def clean(text: str) -> str:
    return UNSTORABLE.sub("\ufffd", text).replace("\r\n", "\n").strip()


def split(text: str, most: int) -> list[str]:
    """In pieces that break between words where they can."""
    pieces, start = [], 0
    while len(text) - start > most:
        gap = max(text.rfind(each, start + most // 2, start + most) for each in " \n")
        end = gap if gap > 0 else start + most
        pieces.append(text[start:end])
        start = end
    return [piece for each in (*pieces, text[start:]) if (piece := each.strip())]


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def dated(what: str, day: date | None) -> str:
    return f"{what}, {long_date(day)}" if day else what


def past_moment(chronicle: Chronicle, day: date | None) -> datetime:
    """Noon of that day. Without a day, or with one that is yet to come, it is now."""
    now = clock.now().astimezone(UTC)
    if not day or day.year not in YEARS:
        return now
    return min(now, datetime.combine(day, time(12), chronicle.zone).astimezone(UTC))
