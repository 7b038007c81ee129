"""What a cell holds, and the grid that it lies in."""

import re
import unicodedata
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from openpyxl.utils import get_column_letter

from chronicle.refusal import Refusal
from desk.spreadsheets.inert import runs

MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 100_000, 500, 1_000_000
ERROR = re.compile(r"#(REF!|VALUE!|DIV/0!|NAME\?|N/A|NUM!|NULL!|SPILL!|ERROR!|##+)")
UNSEEN = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\u200b\u2060\ufeff\ud800-\udfff\ufffe\uffff]"
)


@dataclass(frozen=True)
class Broken:
    """A cell without a value. It stops an import only if it is needed."""

    shown: str
    why: str

    def __str__(self) -> str:
        return self.shown


Value = str | Decimal | date | Broken
Spot = tuple[int, int]  # row and column, from 0


@dataclass(frozen=True)
class Cell:
    value: Value
    where: str

    @property
    def text(self) -> str:
        if isinstance(self.value, Broken):
            raise self.refusal(self.value.why)
        return str(self.value)

    @property
    def line(self) -> str:
        return " ".join(self.text.split())

    @property
    def quoted(self) -> str:
        return f"{self.where}: “{clipped(str(self.value))}”"

    def refusal(self, why: str) -> Refusal:
        return Refusal(f"{self.quoted} {why}")


@dataclass
class Grid:
    """A CSV file, which has no title, or one tab. Only the cells that hold something."""

    title: str = ""
    rows: dict[int, dict[int, Value]] = field(default_factory=dict)
    # What a merged cell gives to the rows beneath its first.
    merged: dict[int, dict[int, Value]] = field(default_factory=dict)
    # In a CSV file, how many cells each row has, the empty ones included.
    widths: dict[int, int] = field(default_factory=dict)
    hidden: bool = False
    epoch: date = date(1899, 12, 30)
    turned: bool = False

    def __str__(self) -> str:
        return f"The tab “{self.title}”" if self.title else "The file"

    def at(self, row: int, column: int) -> Value:
        return self.rows.get(row, {}).get(column, "")

    def cell(self, row: int, column: int) -> Cell:
        return Cell(self.at(row, column), f"{self.place(row)}, {self.across(column)}")

    def place(self, row: int) -> str:
        where = f"column {get_column_letter(row + 1)}" if self.turned else f"line {row + 1}"
        return f"Tab “{self.title}”, {where}" if self.title else where[0].upper() + where[1:]

    def across(self, column: int) -> str:
        return f"line {column + 1}" if self.turned else f"column {get_column_letter(column + 1)}"

    def on_its_side(self) -> "Grid":
        rows: dict[int, dict[int, Value]] = {}
        for row, cells in self.rows.items():
            for column, value in cells.items():
                rows.setdefault(column, {})[row] = value
        return Grid(self.title, dict(sorted(rows.items())), epoch=self.epoch, turned=True)


def typed(text: str) -> Value:
    """A cell's text without stray spaces, or the apostrophe that made it inert."""
    text = UNSEEN.sub("", text).strip()
    if ERROR.fullmatch(text):
        return Broken(text, "is a spreadsheet's error. Mend that cell and save the file again.")
    if kept_as_text := re.fullmatch(r'="([^"]*)"', text):
        text = kept_as_text[1]
    elif text.startswith("'") and runs(text):
        text = text[1:].strip()
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\xa0", " "))


def fold(value: object) -> str:
    """A word without its case, accents, spaces or punctuation."""
    text = unicodedata.normalize("NFKD", str(value)[:200]).casefold()
    return "".join(filter(str.isalnum, text))


def clipped(text: str, most: int = 60) -> str:
    text = " ".join(text[: most * 4].split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def too_many(what: str, most: int) -> Refusal:
    return Refusal(f"The file has more than {most:,} {what}, which is the limit. Split it up.")
