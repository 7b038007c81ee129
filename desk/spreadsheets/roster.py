"""A roster: one row for each character."""

from chronicle.refusal import Refusal
from desk.imports.cargo import Question, Sheet
from desk.spreadsheets.cells import Broken, clipped, fold
from desk.spreadsheets.days import Days
from desk.spreadsheets.figures import NO, RATED, YES, is_blank, is_number
from desk.spreadsheets.headings import DETAILS, Headings
from desk.spreadsheets.sheet import SheetReader
from desk.spreadsheets.tables import Row, Table, filled, glimpse


def sheets_in(table: Table, headings: Headings) -> list[Sheet]:
    asking, grid = table.asking, table.grid
    named = _name_column(table, headings)
    fields = table.fields(lambda at: "name" if at == named else _field(table, headings, at))
    rows: list[Row] = []
    alone: dict[str, Row] = {}
    for place, row in table.rows(fields, proof="kind"):
        given = filled(row)
        if "name" not in given:
            asking.skip(glimpse(place, row), "It names no character.")
        elif len(given) == 1 and len(fields) > 2:
            alone[place] = row
        else:
            rows.append(row)
    if alone:
        question = Question(
            f"alone:{grid.title}",
            f"{glimpse(*next(iter(alone.items())))} has nothing beside it. What are such rows?",
            [("remarks", "Headings or remarks"), ("characters", "Characters")],
            suggested="remarks" if rows else "characters",
        )
        if asking.assume(question) == "characters":
            rows += alone.values()
        else:
            for place, row in alone.items():
                asking.skip(glimpse(place, row), "It is alone in its row, like a heading.")
    dates = (row["torpor_since"] for row in rows if "torpor_since" in row)
    days = Days(asking, grid.title, dates, grid.epoch)
    return SheetReader(headings, asking, table.figures(), days).sheets(rows)


def _name_column(table: Table, headings: Headings) -> int | None:
    """Her choice, where no heading says which column has the names."""
    if "name" in map(headings.field, table.headings.values()):
        return None
    others = [at for at in sorted(table.used) if not headings.field(table.headings.get(at, ""))]
    lack = f"{table.grid.place(table.top)} has no heading “name”."
    if not others:
        raise Refusal(f"{lack} Add a column of the characters' names.")
    question = Question(
        f"names:{table.grid.title}",
        f"{lack} Which column has the characters' names?",
        [(str(at + 1), table.column(at)) for at in others],
        help="Choose, or give that column the heading.",
    )
    return int(table.asking.insist(question)) - 1


def _holds_ratings(table: Table, column: int) -> bool:
    """A column headed "Mentor" may hold his name instead."""
    said = [cells[column] for cells in table.body.values() if not is_blank(cells.get(column, ""))]
    return not said or any(
        isinstance(each, Broken)
        or is_number(each)
        or RATED.fullmatch(str(each).lower())
        or str(each).lower() in YES | NO
        for each in said
    )


def _field(table: Table, headings: Headings, column: int) -> str:
    above = table.grid.rows.get(table.top - 1, {})
    band = above.get(max((at for at in above if at <= column), default=-1), "")
    heading = table.headings.get(column, "")
    # A heading in the upper of two rows may have nothing beneath it.
    found = headings.field(heading, band) if heading else headings.field(above.get(column, ""))
    if found.startswith("trait:") and not _holds_ratings(table, column):
        found = ""
    homes = headings.traits.get(fold(heading), [])
    if column not in table.used or not heading or (found and len(homes) < 2):
        return found
    key, name = f"column:{table.grid.title}:{column + 1}", clipped(str(heading))
    if found:
        fields = [f"trait:{group}:{trait}" for group, trait in homes]
        choices = [(field, headings.title(field)) for field in dict.fromkeys([found, *fields])]
        words = f"{table.column(column)} is in more than one list. Which is meant?"
        return table.asking.assume(Question(key, words, choices, found))
    groups, taken = headings.book.groups, set(map(headings.field, table.headings.values()))
    details = [field for field in dict.fromkeys(DETAILS.values()) if field not in taken]
    choices = [
        ("skip", "Leave it out"),
        (f"secret:{name}", "A note for staff"),
        *((field, headings.title(field)) for field in details),
        *((f"list:{group.key}", f"A list of {group.title}") for group in groups),
        *((f"trait:{group.key}:{name}", f"One trait among {group.title}") for group in groups),
    ]
    words = f"{table.column(column)} is not known here. What does it hold?"
    answer = table.asking.assume(Question(key, words, choices, "skip"))
    return "" if answer == "skip" else answer
