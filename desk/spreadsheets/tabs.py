"""A workbook with one tab for each character. Labels suggest where things are; she has the say."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from openpyxl.utils import get_column_letter, range_boundaries

from chronicle.refusal import Refusal
from desk.imports.cargo import Ambiguous, Question, Sheet
from desk.spreadsheets.asking import Asking
from desk.spreadsheets.cells import Cell, Grid, Spot, clipped, fold
from desk.spreadsheets.days import Days
from desk.spreadsheets.figures import Figures, dots, is_number
from desk.spreadsheets.headings import Headings
from desk.spreadsheets.sheet import SheetReader
from desk.spreadsheets.tables import Row

# Where each field is on a tab, such as "B2" or "A8:B12".
Layout = dict[str, str]
ADDRESS = re.compile(r"[A-Z]{1,2}[1-9]\d{0,2}(:[A-Z]{1,2}[1-9]\d{0,2})?")
MOST_CELLS_ON_A_SHEET, LARGEST_RANGE = 5000, 2000
NOT_CHARACTERS = {"template", "blank", "example", "instructions", "readme", "lists", "lookups"}
LOG_AMOUNTS = {"xp", "amount", "earned", "spent", "xpearned", "xpspent", "cost"}
LOG_HEADINGS = LOG_AMOUNTS | {
    *("date", "reason", "type", "notes", "note", "description", "total", "balance", "event"),
}


def layout_of(grid: Grid, headings: Headings) -> Layout:
    """A label's value is to its right, or after its colon, or beneath it."""
    if sum(map(len, grid.rows.values())) > MOST_CELLS_ON_A_SHEET:
        return {}
    log = _log_rows(grid)
    labels = {
        (row, column): field
        for row, cells in grid.rows.items()
        for column, value in cells.items()
        if row < 990 and row not in log and (field := headings.field(value))
    }
    layout: Layout = {}
    taken: set[Spot] = set()
    for row, cells in grid.rows.items():
        for column, value in cells.items():
            if (row, column) in taken or row >= 990 or row in log:
                continue
            label, _, rest = str(value).partition(":")
            # "Influence: Police" with a rating beside it is a label, not a list of one.
            rated = (row, column) in labels and is_number(cells.get(column + 1, ""))
            if rest.strip() and not rated and (field := headings.field(label)):
                layout.setdefault(field, _address((row, column)))
            elif (field := labels.get((row, column), "")) and field not in layout:
                layout[field] = _value_of(grid, (row, column), labels, headings)
                taken.update(_spots(layout[field]))
    return {field: address for field, address in layout.items() if address}


def _log_rows(grid: Grid) -> set[int]:
    """The rows of an XP log on her tab, whose headings and reasons look like labels."""
    found: set[int] = set()
    for row, cells in sorted(grid.rows.items()):
        words = set(map(fold, cells.values()))
        heads = "date" in words and words & LOG_AMOUNTS and words <= LOG_HEADINGS
        if heads or (row - 1 in found and any(map(is_number, cells.values()))):
            found.add(row)
    return found


def _value_of(grid: Grid, label: Spot, labels: dict[Spot, str], headings: Headings) -> str:
    (row, column), field = label, labels[label]
    is_list = field.startswith(("list:", "total:"))

    def is_in_list(line: int) -> bool:
        """Whether the known label on this line is one of the list's own traits."""
        if not is_list or not labels.get((line, column), "").startswith("trait:"):
            return False
        group, name = headings.trait(field.partition(":")[2], str(grid.at(line, column)))
        return name in group.names or not group.names

    right = next((at for at in range(column + 1, column + 4) if grid.at(row, at) != ""), None)
    if right is not None:
        other = labels.get((row, right), "")
        # "Mentor" is a Background, but beside "Concept" it is her concept.
        is_word = right == column + 1 and other.startswith("trait:")
        if not other or (is_word and not field.startswith("trait:")):
            last = right
            while (
                len(str(grid.at(row, last + 1))) == 1
                and dots(str(grid.at(row, last + 1))) is not None
            ):
                last += 1
            is_aside = is_number(grid.at(row, right)) or right > column + 1
            if not (is_aside and is_in_list(row + 1)):
                return _address((row, right), (row, last))
    if is_list:
        bottom, last = row, column
        while grid.at(bottom + 1, column) != "" and bottom < min(row + 100, 990):
            if (bottom + 1, column) in labels and not is_in_list(bottom + 1):
                break
            bottom += 1
            for at in range(column + 1, column + 12):
                if is_number(grid.at(bottom, at)):
                    last = max(last, at)
                elif grid.at(bottom, at) != "" or at > column + 2 or (row, at) in labels:
                    break
        if bottom > row:
            return _address((row + 1, column), (bottom, last))
    elif (row + 1, column) not in labels and {(row, column - 1), (row, column + 1)} & labels.keys():
        return _address((row + 1, column))
    return "" if (row, column + 1) in labels else _address((row, column + 1))


def _address(*corners: Spot) -> str:
    names = (f"{get_column_letter(column + 1)}{row + 1}" for row, column in corners)
    return ":".join(dict.fromkeys(names))


def _spots(address: str) -> list[Spot]:
    if not address:
        return []
    left, top, right, bottom = (int(edge or 1) for edge in range_boundaries(address))
    return [(row, column) for row in range(top - 1, bottom) for column in range(left - 1, right)]


def sheets_in(
    tabs: Sequence[tuple[Grid, Layout]], headings: Headings, asking: Asking
) -> list[Sheet]:
    corrections = dict(_corrections(tabs, headings, asking))
    rows: list[Row] = []
    for grid, own in tabs:
        layout = {field: at for field, at in (own | corrections).items() if at}
        row = {field: _cell(grid, at, field, headings) for field, at in layout.items()}
        if "name" not in layout:
            row["name"] = Cell(grid.title, str(grid))
        if row["name"].value == "" or fold(grid.title) in NOT_CHARACTERS:
            asking.skip(str(grid), "It names no character, or is a template.")
            continue
        rows.append(row)
        if log := _log_rows(grid):
            asking.skip(
                f"{grid}: the XP log in rows {min(log) + 1} to {max(log) + 1}",
                "A log is read from a tab of its own. Copy it to one, with a column of names.",
            )
        read = {spot for at in layout.values() for spot in _spots(at)}
        if unread := [
            f"{_address((line, column))} “{clipped(str(value), 30)}”"
            for line, cells in grid.rows.items()
            for column, value in cells.items()
            if (line, column) not in read and line not in log and not headings.field(value)
        ]:
            more = f" and {len(unread) - 12} more" if len(unread) > 12 else ""
            asking.skip(f"{grid}: {', '.join(unread[:12])}{more}", "No field is mapped there.")
    figures = Figures(asking, "tabs", (cell.value for row in rows for cell in row.values()))
    dates = (row["torpor_since"] for row in rows if "torpor_since" in row)
    days = Days(asking, "tabs", dates, tabs[0][0].epoch)
    try:
        return SheetReader(headings, asking, figures, days).sheets(rows)
    except Ambiguous:
        raise
    except Refusal as refusal:
        # The cell may be sound, and only wrongly guessed from a label.
        said = f"{refusal} If that is the wrong cell, change it below."
        raise Ambiguous(said, list(asking.assumed.values())) from refusal


def _corrections(
    tabs: Sequence[tuple[Grid, Layout]], headings: Headings, asking: Asking
) -> Iterator[tuple[str, str]]:
    """Where she has overruled the labels. Otherwise a tab with a row added follows its own."""
    for field in dict.fromkeys(["name", *(field for _, layout in tabs for field in layout)]):
        places = Counter(layout[field] for _, layout in tabs if field in layout)
        usual = max(places, key=lambda at: places[at], default="")
        sample = next((grid for grid, layout in tabs if layout.get(field) == usual), None)
        shown = ", ".join(str(sample.at(*spot)) for spot in _spots(usual)) if sample else ""
        question = Question(
            f"cell:{field}",
            f"{headings.title(field)}: which cell holds it on each tab?",
            suggested=usual,
            help=(f"{sample} has “{clipped(shown, 40)}” in {usual}. " if sample else "")
            + ("Empty, a tab's own name is used." if field == "name" else "Empty, it is left out."),
            optional=True,
        )
        if (answer := _checked(asking.assume(question), question)) != usual:
            yield field, answer
    question = Question(
        "cells",
        "Is anything else on each tab?",
        help="Give each thing with its cell or range, as in: Clan = B4, Disciplines = A10:B14.",
        optional=True,
    )
    answer = asking.assume(question)
    for pair in filter(str.strip, re.split(r"[,;\n]", answer)):
        label, _, address = pair.partition("=")
        if not (field := headings.field(label.strip())) or not address.strip():
            raise Ambiguous(
                f"“{clipped(pair)}” does not name a field and its cell. Write it as Clan = B4.",
                [replace(question, suggested=answer)],
            )
        yield field, _checked(address, replace(question, suggested=answer))


def _checked(answer: str, question: Question) -> str:
    address = re.sub(r"[\s$]", "", answer).upper()
    if address and not (ADDRESS.fullmatch(address) and 0 < len(_spots(address)) <= LARGEST_RANGE):
        raise Ambiguous(
            f"“{clipped(answer)}” is not a cell, or a range of up to {LARGEST_RANGE:,} cells. "
            "Write it as B4 or A10:B14.",
            [question],
        )
    return address


def _cell(grid: Grid, address: str, field: str, headings: Headings) -> Cell:
    where, spots = f"{grid}, cell {address}", _spots(address)
    if len(spots) == 1:
        value = grid.at(*spots[0])
        label, colon, rest = str(value).partition(":")
        return Cell(rest.strip() if colon and headings.field(label) == field else value, where)
    lines: dict[int, list[str]] = {}
    for row, column in spots:
        if text := grid.cell(row, column).text:
            parts = lines.setdefault(row, [])
            # A rating belongs to the name on its left.
            parts.append(f" {text}" if is_number(text) or not parts else f", {text}")
    if field.startswith(("list:", "total:")):
        # A printed sheet lists every Ability, so one without a rating among the rated is 0.
        rated = any(len(parts) > 1 for parts in lines.values())
        groups = headings.groups(field.partition(":")[2])
        printed = groups[0].fixed or field.endswith(("talents", "skills", "knowledges"))
        if (rated or printed) and groups[0].style == "dots":
            lines = {row: parts for row, parts in lines.items() if not _is_bare(parts, headings)}
    return Cell("\n".join("".join(parts).strip() for parts in lines.values()), where)


def _is_bare(parts: list[str], headings: Headings) -> bool:
    return len(parts) == 1 and fold(parts[0]) in headings.traits
