"""What a grid is, by its headings."""

from itertools import islice

from desk.spreadsheets import town, xp_log
from desk.spreadsheets.cells import Grid, Value, fold
from desk.spreadsheets.headings import Headings
from desk.spreadsheets.tables import meaning

ROSTER, LOG, TOWN = "a roster", "an XP log", "a town"
HEADER_WITHIN = 50


def header(grid: Grid, headings: Headings) -> tuple[str, int]:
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
    # A roster too may have a name, a domain and notes.
    says_so = len(of_town) > 1 and (
        of_town - levels - {"name", "type", "note", "description"}
        or levels & set(map(fold, words.values()))
    )
    is_town = (
        len(levels) > 1
        or {"name", "type", "parent"} <= of_town
        or (levels and says_so and not of_sheets and not of_log & xp_log.AMOUNTS)
    )
    if is_town and len(of_town) > len(of_sheets):
        return TOWN, len(of_town)
    names = [column for column, field in fields.items() if field == "name"]
    if names and _is_form(grid, row, names[0], headings):
        return "", 0
    of_sheets -= {"player", "xp_earned"}
    # A tab may be one character's log, under her name.
    is_hers = grid.title and "date" in of_log and not of_sheets
    if of_log & xp_log.AMOUNTS and (
        "name" in of_log or (is_hers and not _has_name_label(grid, headings))
    ):
        dated = "date" in of_log and len(of_sheets) < 3
        if dated and of_sheets and "reason" not in of_log:
            dated = bool(names) and _repeats(grid, row, names[0])
        told = any(fold(each) in ("reason", "amount", "change") for each in words.values())
        if dated or (told and not of_sheets):
            return LOG, len(of_log)
    if names and (len(fields) > 1 or row == next(iter(grid.rows))):
        return ROSTER, len(fields)
    details = [column for column, field in fields.items() if ":" not in field]
    if len(details) > 1 and len(fields) >= max(3, 0.6 * len(cells)) and not names:
        is_form = _is_form(grid, row, details[0], headings)
        has_rows = sum(grid.at(row + down, details[0]) != "" for down in (1, 2))
        if has_rows and not is_form and not _has_name_label(grid, headings):
            return ROSTER, len(fields)
    return "", 0


def _has_name_label(grid: Grid, headings: Headings) -> bool:
    top = (each for cells in islice(grid.rows.values(), HEADER_WITHIN) for each in cells.values())
    return any(headings.words.get(fold(each)) == "name" for each in top)


def _is_form(grid: Grid, row: int, column: int, headings: Headings) -> bool:
    """Beneath a roster's "Name" are names. Beneath a sheet's are more labels."""
    beneath = [each for at in range(row + 1, row + 16) if (each := grid.at(at, column)) != ""]
    found = {headings.words.get(fold(each), "name") for each in beneath} - {"name"}
    # Quick or Haven could be someone's name, but hardly Generation.
    sure = sum(not each.startswith(("trait:", "remark:", "secret:")) for each in found)
    if not headings.field(grid.at(row, column + 1)):
        sure += len(found)
    return sure + bool(sure and len(found) > 1) >= 2 and len(found) * 4 >= len(beneath)


def _repeats(grid: Grid, row: int, column: int) -> bool:
    names = [cells[column] for at, cells in grid.rows.items() if at > row and column in cells]
    return len(set(names)) * 4 <= len(names) * 3


def runs_across(grid: Grid, headings: Headings) -> bool:
    """Whether it is a roster with a column for each character."""
    for cells in islice(grid.rows.values(), HEADER_WITHIN):
        first, *rest = cells.values()
        if headings.field(first) == "name":
            full = sum(list(cells)[-1] in each for each in grid.rows.values()) * 2 > len(grid.rows)
            return len(rest) > 1 and full and not any(map(headings.field, rest))
    return False
