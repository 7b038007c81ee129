"""A CSV file or a workbook as cargo. Each grid is told by its headings."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from desk.imports.cargo import Cargo, Question, Sheet
from desk.spreadsheets import delimited, roster, tabs, town, xlsx, xp_log
from desk.spreadsheets.asking import Asking
from desk.spreadsheets.cells import Grid, clipped, fold, too_many
from desk.spreadsheets.headings import Headings
from desk.spreadsheets.joining import joined
from desk.spreadsheets.tables import Table
from desk.spreadsheets.telling import LOG, ROSTER, header, runs_across

TABS = "a tab for each character"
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
MOST_CHARACTERS = 5000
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
        kind, top = header(grid, headings)
        if not kind and runs_across(grid, headings):
            grid = grid.on_its_side()
            kind, top = header(grid, headings)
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
