"""Text that a spreadsheet will not run as a formula, and CSV made of it.

The audit's pages use this, so it must not import openpyxl.
"""

import csv
import io
import re
from collections.abc import Iterable

NUMBER = re.compile(r"-?\d+(\.\d+)?")


def inert(cell: object) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe.

    So does text that only looks as if it had been given one, or reading would take its own away.
    """
    text = "" if cell is None else str(cell)
    return f"'{text}" if runs(text) and not NUMBER.fullmatch(text) else text


def runs(text: str) -> bool:
    bare = text.lstrip("'")
    return bare.lstrip().startswith(("=", "+", "-", "@")) or bare.startswith(("\t", "\r"))


def heading(names: Iterable[str]) -> str:
    # The byte-order mark is what makes Excel read UTF-8.
    return "\ufeff" + as_csv([names])


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([inert(cell) for cell in row] for row in rows)
    return text.getvalue()
