"""Lengths of time: a ghoul's month and a sleeper's torpor."""

from calendar import monthrange
from datetime import date

from chronicle.rulebooks.chapters.blood import Span
from chronicle.rulebooks.schema import Rulebook


def months_after(day: date, months: int) -> date:
    """The same day of a later month, or that month's last."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    if year > date.max.year:
        return date.max
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def torpor_span(book: Rulebook, humanity: int) -> Span | None:
    table = book.blood.torpor
    return table[min(table, key=lambda known: abs(known - humanity))] if table else None


def torpor_ends(book: Rulebook, humanity: int, since: date | None) -> date | None:
    """The first night on which she may rise, where the rules give one."""
    span = torpor_span(book, humanity)
    if not (span and since):
        return None
    if span.unit in ("month", "year"):
        return months_after(since, span.count * (12 if span.unit == "year" else 1))
    days = span.count * (7 if span.unit == "week" else 1)
    return date.fromordinal(min(since.toordinal() + days, date.max.toordinal()))
