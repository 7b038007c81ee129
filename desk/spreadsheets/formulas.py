"""Formulas that were saved without their results, as scripts save them. Sums are worked out."""

import re
from collections.abc import Mapping
from decimal import Decimal

from openpyxl.utils import range_boundaries

from desk.spreadsheets.cells import MOST_CELLS, Broken, Grid, Spot, Value, typed

UNSAVED = (
    "is a formula that was saved without its result. "
    "Open the workbook in a spreadsheet program and save it again."
)
ADDRESS = r"[A-Z]{1,3}[1-9]\d{0,6}"
FACTOR = rf"\d{{1,12}}(?:\.\d{{1,12}})?|{ADDRESS}|SUM\((?:{ADDRESS}[:,])*{ADDRESS}\)"
SUM = re.compile(rf"[-+]?(?:{FACTOR})(?:[-+*](?:{FACTOR}))*")
DEEPEST = 30


def work_out(grid: Grid, formulas: Mapping[Spot, str]) -> None:
    done: dict[Spot, Value] = {}
    room = MOST_CELLS

    def value_at(spot: Spot, depth: int) -> Value:
        if spot not in formulas:
            return grid.at(*spot)
        if spot not in done:
            # Meanwhile it is broken, which is what a circle of references finds.
            done[spot] = Broken(formulas[spot], UNSAVED)
            try:
                done[spot] = result(formulas[spot], depth + 1)
            except (ValueError, ArithmeticError):
                return done[spot]
        return done[spot]

    def values(address: str, depth: int) -> list[Value]:
        nonlocal room
        left, top, right, bottom = (int(edge or 1) for edge in range_boundaries(address))
        rows, columns = range(top - 1, bottom), range(left - 1, right)
        if not 0 < len(rows) * len(columns) <= room:
            raise ValueError(address)
        room -= len(rows) * len(columns)
        return [value_at((row, column), depth) for row in rows for column in columns]

    def factor(text: str, depth: int) -> Decimal:
        if text[0].isdigit():
            return Decimal(text)
        parts = text.removeprefix("SUM(").rstrip(")").split(",")
        found = [each for part in parts for each in values(part, depth) if each != ""]
        numbers = [each for each in found if isinstance(each, Decimal)]
        if len(numbers) < len(found):
            raise ValueError(text)
        return sum(numbers, Decimal(0))

    def result(formula: str, depth: int) -> Value:
        if re.fullmatch(r'="[^"]*"', formula):
            return typed(formula)
        text = re.sub(r"[\s$]", "", formula[1:]).upper()
        if depth > DEEPEST or len(text) > 500 or not SUM.fullmatch(text):
            raise ValueError(formula)
        if re.fullmatch(ADDRESS, text):
            return values(text, depth)[0]
        total = Decimal(0)
        for sign, term in re.findall(r"([-+]?)([^-+]+)", text):
            product = Decimal(f"{sign}1")
            for each in term.split("*"):
                product *= factor(each, depth)
            total += product
        return total

    for row, column in formulas:
        if (value := value_at((row, column), 0)) != "":
            grid.rows.setdefault(row, {})[column] = value
    grid.rows = {row: dict(sorted(cells.items())) for row, cells in sorted(grid.rows.items())}
