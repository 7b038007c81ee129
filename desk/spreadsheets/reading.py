"""A CSV file or a workbook as cargo. Each grid is told by its headings."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice

from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from desk.imports.cargo import Cargo, Question, Sheet
from desk.spreadsheets import delimited, roster, tabs, town, xlsx, xp_log
from desk.spreadsheets.asking import Asking
from desk.spreadsheets.cells import Grid, Value, clipped, fold, too_many
from desk.spreadsheets.headings import Headings
from desk.spreadsheets.joining import joined
from desk.spreadsheets.tables import Table, meaning

ROSTER, LOG, TOWN, TABS = "a roster", "an XP log", "a town", "a tab for each character"
OTHER_FILES = {
    rb"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or a workbook with a password",
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": "a picture",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "a compressed archive",
    rb"SQLite format 3": "a database",
    rb"\{\\rtf": "a word processor's document",
    rb"(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table|meta)": "a web page or XML",
    rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"': "JSON",
}
HEADER_WITHIN, MOST_CHARACTERS = 50, 5000
WANTED = (
    "A roster needs a heading “name”, an XP log needs “character”, “date” and “xp”, "
    "and a town needs “district”, “fief” and “site”."
)


def recognises(data: bytes) -> bool:
    """Text and workbooks, and also the files that `read` can refuse by name."""
    if data.startswith((b"PK\x03\x04", b"\xff\xfe", b"\xfe\xff")) or _other_file(data):
        return True
    start = data[:2000].replace(b"\0", b"")
    return bool(start) and len(re.findall(rb"[\x01-\x08\x0e-\x19]", start)) * 50 <= len(start)


def read(data: bytes, book: Rulebook, answers: Mapping[str, str]) -> Cargo:
    if other := _other_file(data):
        raise Refusal(f"This is {other}, which cannot be read here. {xlsx.SAVE_AS}")
    asking, headings = Asking(answers), Headings(book)
    if is_workbook := data.startswith(b"PK\x03\x04"):
        grids = xlsx.grids_of(data)
    else:
        words = {*headings.words, *xp_log.WORDS, *town.WORDS}
        grids = [delimited.grid_of(data, asking, lambda text: fold(text) in words)]
    if not (grids := [grid for grid in grids if grid.rows]):
        raise Refusal("The file is empty.")
    try:
        cargo = _cargo(grids, headings, asking)
    except Refusal:
        # The fault may lie in a reading that she has yet to choose.
        asking.stop_if_unsure()
        raise
    asking.stop_if_unsure()
    return replace(
        cargo,
        what=f"{'A workbook' if is_workbook else 'A CSV file'} with {cargo.what}",
        skipped=asking.skipped,
        assumed=list(asking.assumed.values()),
    )


def _other_file(data: bytes) -> str:
    found = (what for start, what in OTHER_FILES.items() if re.match(start, data[:200], re.I))
    return next(found, "")


def _cargo(grids: Sequence[Grid], headings: Headings, asking: Asking) -> Cargo:
    kinds: list[str] = []
    sources: list[list[Sheet]] = []
    logs: list[list[Sheet]] = []
    forms: list[tuple[Grid, tabs.Layout]] = []
    unknown: list[Grid] = []
    surveyor = None
    for grid in grids:
        if grid.hidden and not _wanted(grid, asking):
            asking.skip(str(grid), "It is hidden.")
            continue
        kind, top = _header(grid, headings)
        if not kind and _runs_across(grid, headings):
            grid = grid.on_its_side()
            kind, top = _header(grid, headings)
        if not kind:
            layout = tabs.layout_of(grid, headings)
            if len(layout) >= 2 if "name" in layout else grid.title and len(layout) >= 3:
                forms.append((grid, layout))
            else:
                unknown.append(grid)
            continue
        kinds.append(kind)
        table = Table(grid, top, asking)
        if not table.body:
            asking.skip(str(grid), "It has headings, but no rows beneath them.")
        for row, cells in grid.rows.items():
            if row < top:
                shown = clipped(", ".join(map(str, cells.values())))
                asking.skip(f"{grid.place(row)}: “{shown}”", "It is above the headings.")
        if kind == ROSTER:
            if sum(map(len, sources)) + len(table.body) > MOST_CHARACTERS:
                raise too_many("characters", MOST_CHARACTERS)
            sources.append(roster.sheets_in(table, headings))
        elif kind == LOG:
            logs.append(list(xp_log.histories_in(table)))
        else:
            surveyor = surveyor or town.TownReader(table, headings)
            surveyor.take(table)
    if not kinds and not forms and len(unknown) > 1:
        _ask_for_cells(asking)
        forms, unknown = [(grid, {}) for grid in unknown], []
    if forms:
        kinds.append(TABS)
        sources.append(tabs.sheets_in(forms, headings, asking))
    if not kinds:
        first = ", ".join(map(str, next(iter(grids[0].rows.values())).values()))
        raise Refusal(f"No headings were found: the file begins “{clipped(first)}”. {WANTED}")
    for grid in unknown:
        asking.skip(str(grid), f"It has no headings or labels that are known here. {WANTED}")
    plan = surveyor.plan() if surveyor else None
    *most, last = dict.fromkeys(kinds)
    what = f"{', '.join(most)} and {last}" if most else last
    return Cargo(what, joined([*sources, *logs], asking), town=plan)


def _wanted(grid: Grid, asking: Asking) -> bool:
    choices = [("skip", "Leave it out"), ("read", "Read it")]
    question = Question(f"hidden:{grid.title}", f"{grid} is hidden. Is it wanted?", choices, "skip")
    return asking.assume(question) == "read"


def _ask_for_cells(asking: Asking) -> None:
    if not asking.answers.get("cells", "").strip():
        asking.unanswered["cells"] = Question(
            "cells",
            f"No tab has headings or labels that are known here. {WANTED}",
            help="If each tab is a character, say where things are, as in: Name = B1, Clan = B4.",
        )
        asking.stop_if_unsure()


def _header(grid: Grid, headings: Headings) -> tuple[str, int]:
    """What the grid is, and which row says so: the one with the most known headings."""
    best = (0, "", 0)
    for row, own in islice(grid.rows.items(), HEADER_WITHIN):
        cells = {**grid.merged.get(row, {}), **own}
        kind, known = _kind(grid, row, cells, headings)
        if kind and known > best[0]:
            best = (known, kind, row)
    return best[1:]


def _kind(grid: Grid, row: int, cells: dict[int, Value], headings: Headings) -> tuple[str, int]:
    words = {column: each for column, each in cells.items() if isinstance(each, str)}
    fields = {column: field for column, each in words.items() if (field := headings.field(each))}
    of_log = {meaning(xp_log.WORDS, each) for each in words.values()} - {""}
    of_town = {meaning(town.WORDS, each) for each in words.values()} - {""}
    of_sheets = {
        field
        for column, field in fields.items()
        if not meaning(xp_log.WORDS, words[column]) and not meaning(town.WORDS, words[column])
    }
    levels = of_town & {"district", "fief", "site"}
    is_town = (
        len(levels) > 1
        or {"name", "type", "parent"} <= of_town
        or (levels and len(of_town) > 1 and not of_sheets and not of_log & xp_log.AMOUNTS)
    )
    if is_town and len(of_town) > len(of_sheets):
        return TOWN, len(of_town)
    names = [column for column, field in fields.items() if field == "name"]
    if names and _labels_beneath(grid, row, names[0], headings) >= 2:
        return "", 0
    of_sheets -= {"player", "xp_unspent", "xp_earned"}
    if "name" in of_log and of_log & xp_log.AMOUNTS:
        dated = "date" in of_log and len(of_sheets) < 3
        told = any(fold(each) in ("reason", "amount", "change") for each in words.values())
        if dated or (told and not of_sheets):
            return LOG, len(of_log)
    if names and (len(fields) > 1 or row == next(iter(grid.rows))):
        return ROSTER, len(fields)
    details = [column for column, field in fields.items() if ":" not in field]
    if len(details) > 1 and len(fields) >= max(3, 0.6 * len(cells)) and not names:
        is_form = _labels_beneath(grid, row, details[0], headings)
        has_rows = sum(grid.at(row + down, details[0]) != "" for down in (1, 2))
        if has_rows and not is_form and not _has_name_label(grid, headings):
            return ROSTER, len(fields)
    return "", 0


def _has_name_label(grid: Grid, headings: Headings) -> bool:
    top = (each for cells in islice(grid.rows.values(), HEADER_WITHIN) for each in cells.values())
    return any(headings.words.get(fold(each)) == "name" for each in top)


def _labels_beneath(grid: Grid, row: int, column: int, headings: Headings) -> int:
    """Beneath a roster's "Name" are names. Beneath a sheet's are more labels."""
    beneath = [grid.at(at, column) for at in range(row + 1, row + 16)]
    found = {headings.words.get(fold(each)) for each in beneath} - {None, "name"}
    return len(found) if len(found) * 4 >= sum(each != "" for each in beneath) else 0


def _runs_across(grid: Grid, headings: Headings) -> bool:
    """Whether it is a roster with a column for each character."""
    for cells in islice(grid.rows.values(), HEADER_WITHIN):
        first, *rest = cells.values()
        if headings.field(first) == "name":
            return len(rest) > 1 and not any(map(headings.field, rest))
    return False
