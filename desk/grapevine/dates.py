"""Dates and times as the PC that saved the file spelt them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, time

FIELDS = ("date", "startdate", "lastmodified", "start", "end")
YEARS = range(1900, 2200)
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
PART = r"([0-9]{1,4}|[a-z]{3,9})"
DAY = re.compile(rf"{PART}[-/., ]{{1,2}}{PART}[-/., ]{{1,2}}([0-9]{{1,4}})(?![0-9:])")
NO_DAY = re.compile(r"([0-9]{1,2}[:.][0-9]{2}[:.][0-9]{2}|[0-9]{1,2}:[0-9]{2})( ?[ap]\.? ?m\.?)?")
CLOCK = re.compile(r"([0-9]{1,2})(?:[:.h]([0-9]{2}))?(?::[0-9]{2})? ?(?:([ap])\.? ?m?\.?)?")


@dataclass(frozen=True)
class Evidence:
    """How many of a file's dates can only be day first, only month first, or either."""

    day_first: int
    month_first: int
    either: int

    @property
    def in_doubt(self) -> bool:
        return bool(self.either) and bool(self.day_first) == bool(self.month_first)


def _parts(text: str) -> tuple[str, ...] | None:
    text = " ".join(text[:60].lower().split())
    found = None if NO_DAY.fullmatch(text) and "." not in text[:3] else DAY.match(text)
    return found.groups() if found else None


def weigh(texts: Iterable[str]) -> Evidence:
    day_first = month_first = either = 0
    for parts in filter(None, map(_parts, texts)):
        if parts[0].isdigit() and parts[1].isdigit() and len(parts[0]) < 3:
            first, second = int(parts[0]), int(parts[1])
            day_first += second <= 12 < first <= 31
            month_first += first <= 12 < second <= 31
            either += first != second and max(first, second) <= 12
    return Evidence(day_first, month_first, either)


def read_day(text: str, *, day_first: bool) -> date | None:
    """None is Grapevine's own "no date". Anything unreadable is a ValueError."""
    parts = _parts(text)
    if not parts:
        if not text.strip() or NO_DAY.fullmatch(" ".join(text.lower().split())):
            return None
        raise ValueError(text)
    first, second, year = parts
    if not "".join(parts).strip("0"):
        return None
    if first.isdigit() and len(first) == 4:
        year, month, day = parts
    elif first.isalpha() or second.isalpha():
        month, day = (first, second) if first.isalpha() else (second, first)
    else:
        swap = int(second) <= 12 and (day_first or int(first) > 12)
        month, day = (second, first) if swap else (first, second)
    # Windows reads two digits as a year from 1930 to 2029.
    full = int(year) if len(year) > 2 else 1930 + (int(year) - 30) % 100
    found = date(full, int(month) if month.isdigit() else MONTHS.index(month[:3]) + 1, int(day))
    if found == date(1899, 12, 30):
        return None
    if found.year not in YEARS:
        raise ValueError(text)
    return found


def read_time(text: str) -> time | None:
    """A bare "7:30" is left unread, since it may be either half of the day."""
    found = CLOCK.fullmatch(" ".join(text.lower().split()))
    if not found:
        return None
    hour, minute = int(found[1]), int(found[2] or 0)
    if found[3] and hour <= 12:
        hour = hour % 12 + 12 * (found[3] == "p")
    elif hour <= 12 and not found[1].startswith("0"):
        return None
    return time(hour, minute) if hour < 24 and minute < 60 else None
