"""A workbook as grids."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from chronicle.refusal import Refusal
from desk.spreadsheets.cells import (
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    Grid,
    Spot,
    Value,
    too_many,
    typed,
)
from desk.spreadsheets.formulas import work_out

MOST_TABS, MOST_PARTS, MOST_UNPACKED = 500, 5000, 100 * 2**20
EXCELS_LAST_ROW = 2**20
SAVE_AS = "Save it as xlsx or CSV, and upload that."
OTHER_ARCHIVES = {
    "content.xml": "an OpenDocument file, such as .ods",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "word/document.xml": "a Word document",
    "Index/Document.iwa": "a Numbers or Pages file",
}
MERGE = re.compile(rb'<(?:\w+:)?mergeCell\s+ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")


def grids_of(data: bytes) -> list[Grid]:
    try:
        with warnings.catch_warnings(action="ignore"):
            _check(zipfile.ZipFile(io.BytesIO(data)))
            return list(_grids(data))
    except Refusal:
        raise
    except Exception as error:
        # openpyxl passes on whatever its zip, XML and number parsers raise.
        raise Refusal(
            "The workbook is damaged or was cut short. Open it and save it again as xlsx."
        ) from error


def _check(archive: zipfile.ZipFile) -> None:
    parts, names = archive.infolist(), set(archive.namelist())
    for name, what in OTHER_ARCHIVES.items():
        if name in names:
            raise Refusal(f"This is {what}, which cannot be read here. {SAVE_AS}")
    if "[Content_Types].xml" not in names:
        raise Refusal("This is a zip archive, not a workbook. Unpack it and upload what it holds.")
    if len(parts) > MOST_PARTS:
        raise too_many("parts", MOST_PARTS)
    if sum(part.file_size for part in parts) > MOST_UNPACKED:
        raise too_many("MB when it is unpacked", MOST_UNPACKED // 2**20)
    tabs = [name for name in names if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name)]
    if len(tabs) > MOST_TABS:
        raise too_many("tabs", MOST_TABS)
    cells = 0
    for xml in map(archive.read, tabs):
        if (cells := cells + xml.count(b"</c>")) > MOST_CELLS:
            raise too_many("cells", MOST_CELLS)


def _grids(data: bytes) -> Iterator[Grid]:
    # Only the read-only mode is safe from a merged range of a billion cells.
    options: dict[str, Any] = {"read_only": True, "keep_links": False}
    book, written = load_workbook(io.BytesIO(data), data_only=True, **options), None
    if len(book.worksheets) > MOST_TABS:
        raise too_many("tabs", MOST_TABS)
    tab: Any
    room = MOST_CELLS * 10
    for index, tab in enumerate(book.worksheets):
        grid = Grid(tab.title, hidden=tab.sheet_state != "visible", epoch=book.epoch.date())
        unsaved: set[Spot] = set()
        with tab._get_source() as source:
            xml = source.read()
        has_formulas = FORMULA.search(xml)
        for row, cells in _rows(tab):
            if (room := room - len(cells) - 1) < 0:
                raise too_many("cells", MOST_CELLS)
            for column, cell in enumerate(cells):
                if cell.value is not None and (value := _value(cell.value)) != "":
                    if column >= MOST_COLUMNS:
                        raise too_many("columns", MOST_COLUMNS)
                    grid.rows.setdefault(row, {})[column] = value
                # A formula whose result is empty text has the type "str".
                elif has_formulas and cell.data_type == "n" and hasattr(cell, "row"):
                    unsaved.add((row, column))
            if len(grid.rows) > MOST_ROWS:
                raise too_many("rows", MOST_ROWS)
        if unsaved:
            written = written or load_workbook(io.BytesIO(data), **options)
            formulas = {
                (row, column): str(getattr(cell.value, "text", cell.value))
                for row, cells in _rows(written.worksheets[index])
                for column, cell in enumerate(cells[:MOST_COLUMNS])
                if cell.data_type == "f" and (row, column) in unsaved
            }
            work_out(grid, formulas)
        _merge(grid, MERGE.findall(xml))
        yield grid


def _rows(tab: Any) -> Iterator[tuple[int, Any]]:
    # The size that a tab states is often wrong.
    tab.reset_dimensions()
    for row, cells in enumerate(tab.iter_rows()):
        if row > EXCELS_LAST_ROW:
            raise too_many("rows", MOST_ROWS)
        yield row, cells


def _value(value: object) -> Value:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return Decimal(f"{value:.15g}")
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    return typed(str(value))


def _merge(grid: Grid, ranges: list[bytes]) -> None:
    room, last = MOST_CELLS, max(grid.rows, default=0)
    for each in ranges:
        left, top, _, bottom = (int(edge or 1) - 1 for edge in range_boundaries(each.decode()))
        beneath = range(top + 1, min(bottom, last) + 1)
        if (room := room - len(beneath)) < 0:
            raise too_many("merged cells", MOST_CELLS)
        if (value := grid.at(top, left)) != "":
            for row in beneath:
                grid.merged.setdefault(row, {})[left] = value
