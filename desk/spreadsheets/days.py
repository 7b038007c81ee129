"""Dates, as people type them. A column is read in one order, and that is never guessed."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

from desk.imports.cargo import Question
from desk.spreadsheets.asking import Asking
from desk.spreadsheets.cells import Cell
from desk.spreadsheets.figures import is_blank

# English, then German, French and Spanish. Any three letters or more that fit one month will do.
MONTHS = (
    "january januar janvier enero",
    "february februar fevrier febrero",
    "march marz mrz mars marzo",
    "april avril abril",
    "may mai mayo",
    "june juni juin junio",
    "july juli juillet julio",
    "august aout agosto",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember decembre diciembre",
)
NOISE = re.compile(
    r"(t|\bat\b)? ?(?<!\d)\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]\.?m\.?)? ?(z|utc|gmt|[ecmp][sd]t)?"
    r" ?([-+]\d\d:?\d\d)?$|\d\d? ?[ap]m$|(?<=\d)(st|nd|rd|th|er)\b|\b(of|the|de)\b"
    r"|\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b"
)
ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
# Excel's serial numbers for 1954 to 2119. A smaller number is more likely a year or a mistake.
SERIALS = range(20_000, 80_000)


class Days:
    def __init__(self, asking: Asking, key: str, cells: Iterable[Cell], epoch: date) -> None:
        self.asking, self.key = asking, key
        self.readings: dict[str, dict[str, date]] = {}
        self.orders = list(ORDERS)
        decided_by = ""
        for cell in cells:
            if is_blank(cell.value) or cell.text in self.readings:
                continue
            found = self.readings[cell.text] = _readings(cell.text, epoch)
            fitting = [order for order in self.orders if order in found]
            if found and not fitting:
                raise cell.refusal(
                    f"is not in the same order as another date ({decided_by}). "
                    "Write them all one way, such as 2024-02-01."
                )
            if found and fitting != self.orders:
                self.orders, decided_by = fitting, cell.quoted

    def day(self, cell: Cell) -> date | None:
        if is_blank(cell.value):
            return None
        if not (found := self.readings[cell.text]):
            raise cell.refusal("is not a date with a day, month and year. Write it as 2024-02-01.")
        if len({found[order] for order in self.orders}) == 1:
            return found[self.orders[0]]
        said = {order: f"{found[order].day} {found[order]:%B %Y}" for order in self.orders}
        question = Question(
            f"dates:{self.key}",
            f"{cell.quoted} could be {' or '.join(dict.fromkeys(said.values()))}. Which is it?",
            [(order, f"{words} ({ORDERS[order]})") for order, words in said.items()],
            help=f"Choose, or write the dates as {found[self.orders[0]].isoformat()}.",
        )
        return found[self.asking.insist(question)]


def _readings(text: str, epoch: date) -> dict[str, date]:
    """The date that each order would make of it."""
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text[:80].lower()))
    if (serial := re.fullmatch(r"(\d{5})([.,]\d+)?", text)) and int(serial[1]) in SERIALS:
        return dict.fromkeys(ORDERS, epoch + timedelta(int(serial[1])))
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)(t\d+z?)?$", r"\1-\2-\3", text)
    parts = re.findall(r"\d+|[a-z]+", NOISE.sub(" ", text))
    if len(parts) != 3:
        return {}
    if words := [part for part in parts if part.isalpha()]:
        months = [
            number
            for number, names in enumerate(MONTHS, 1)
            if any(name.startswith(words[0]) for name in names.split())
        ]
        if len(words) > 1 or len(words[0]) < 3 or len(months) != 1:
            return {}
        day, year = (part for part in parts if part.isdigit())
        day, year = (year, day) if len(day) == 4 else (day, year)
        sure = _date(year, str(months[0]), day)
    elif len(parts[0]) == 4:
        sure = _date(*parts)
    else:
        a, b, c = parts
        tried = {"dmy": _date(c, b, a), "mdy": _date(c, a, b)}
        if "-" in text and len(a) == len(b) == len(c) == 2:
            tried["ymd"] = _date(a, b, c)
        return {order: found for order, found in tried.items() if found}
    return dict.fromkeys(ORDERS, sure) if sure else {}


def _date(year: str, month: str, day: str) -> date | None:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < 70 else 1900
    with suppress(ValueError, OverflowError):
        return date(number, int(month), int(day)) if 1900 <= number < 2200 else None
    return None
