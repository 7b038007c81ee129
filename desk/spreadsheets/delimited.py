"""A CSV file as a grid, whatever its encoding and separator."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from charset_normalizer import from_bytes

from chronicle.refusal import Refusal
from desk.imports.cargo import Question
from desk.spreadsheets.asking import Asking
from desk.spreadsheets.cells import (
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    Grid,
    clipped,
    too_many,
    typed,
)

# Where two read equally well, the earlier wins.
ENCODINGS = {
    "cp1252": "Windows, Western",
    "mac_roman": "Macintosh",
    "cp1250": "Windows, Central European",
    "cp1251": "Windows, Cyrillic",
    "cp850": "MS-DOS",
}
WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
END = "\uffff"


def grid_of(data: bytes, asking: Asking, is_heading: Callable[[str], bool]) -> Grid:
    text = re.sub(r"\r+\n?", "\n", _decoded(data, asking)).lstrip("\ufeff").replace(END, "")
    if text.count("\n") > MOST_ROWS * 2:
        raise too_many("rows", MOST_ROWS)
    if told := re.match(r'"?sep=([^\n"\w])"?[,;\t ]*\n', text, re.IGNORECASE):
        separator, text = told[1], text[told.end() - 1 :]
    else:
        separator = max(",;\t|", key=lambda each: _headings(text[:100_000], each, is_heading))
    grid, cells, line, closed = Grid(), 0, 0, False
    try:
        for line, row in _rows(f"{text}\n{END}", separator):
            if closed := row == [END]:
                break
            if (cells := cells + len(row)) > MOST_CELLS * 4:
                raise too_many("cells", MOST_CELLS)
            if held := {at: v for at, each in enumerate(row) if each and (v := typed(each)) != ""}:
                grid.rows[line], grid.widths[line] = held, len(row)
                if max(held) >= MOST_COLUMNS:
                    raise too_many("columns", MOST_COLUMNS)
                if len(grid.rows) > MOST_ROWS:
                    raise too_many("rows", MOST_ROWS)
    except csv.Error:
        raise Refusal(
            f"A cell after line {line + 1} runs past {csv.field_size_limit():,} characters. "
            "Look there for a quotation mark that is never closed."
        ) from None
    if not closed:
        raise Refusal(
            f"Line {line + 1} opens a quotation mark that is never closed. "
            "Close it, or save the file again if it was cut short."
        )
    if sum(map(len, grid.rows.values())) > MOST_CELLS:
        raise too_many("cells", MOST_CELLS)
    return grid


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ")
    line = 0
    for row in reader:
        yield line, row
        line = reader.line_num


def _headings(text: str, separator: str, is_heading: Callable[[str], bool]) -> tuple[int, int]:
    rows = [row[:MOST_COLUMNS] for _, row in islice(_rows(text, separator), 60)]
    found = [sum(map(is_heading, row)) for row in rows if len(row) > 1]
    return max(found, default=0), sum(found)


def _decoded(data: bytes, asking: Asking) -> str:
    start = data.rstrip(b"\0")[:2000]
    if start.startswith((b"\xff\xfe", b"\xfe\xff")) or start.count(0) * 10 > len(start):
        if wide := from_bytes(data, cp_isolation=WIDE, threshold=1).best():
            return str(wide)
        raise Refusal("The file is not text, or is damaged. Save it again as CSV UTF-8 or xlsx.")
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8")
    odd = b"\n".join(islice((line for line in data.splitlines() if not line.isascii()), 200))
    matches = from_bytes(odd[:50_000], cp_isolation=list(ENCODINGS), threshold=1)
    chaos = {name: each.chaos for each in matches for name in each.could_be_from_charset}
    word = next(each for each in re.split(rb"[,;\t|\n]", odd) if not each.isascii())[:200]
    question = Question(
        "encoding",
        "The file does not say how its letters are encoded. Which of these reads correctly?",
        [
            (name, f"{clipped(word.decode(name, 'replace'))} ({title})")
            for name, title in {**ENCODINGS, "utf_8": "UTF-8, damaged"}.items()
        ],
        suggested=min(ENCODINGS, key=lambda name: chaos.get(name, 2)),
        help="Saving the file as CSV UTF-8 settles it.",
    )
    # UTF-8 with a stray byte would be garbled throughout by any of the others.
    is_mixed = re.search(rb"\xc3[\x80-\xbf]|\xe2[\x80\x97][\x80-\xbf]|\xef\xbb\xbf", odd)
    encoding = (asking.insist if is_mixed else asking.assume)(question)
    asking.stop_if_unsure()
    return data.decode(encoding, "replace")
