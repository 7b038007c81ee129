"""The rows beneath a header, without what people put around them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from desk.spreadsheets.asking import Asking
from desk.spreadsheets.cells import Cell, Grid, Value, clipped, fold
from desk.spreadsheets.figures import Figures, is_number

TOTALS = {"total", "totals", "subtotal", "grandtotal", "sum", "average", "summe", "gesamt"}
Row = dict[str, Cell]


def vocabulary(**synonyms: str) -> dict[str, str]:
    """Each field, by every folded heading that means it."""
    return {
        fold(word): field for field, words in synonyms.items() for word in (field, *words.split())
    }


def meaning(words: Mapping[str, str], heading: Value) -> str:
    """A heading may end with a remark in brackets."""
    return words.get(fold(heading)) or words.get(fold(str(heading).partition("(")[0]), "")


@dataclass
class Table:
    grid: Grid
    top: int
    asking: Asking

    def __post_init__(self) -> None:
        self.headings = {**self.grid.merged.get(self.top, {}), **self.grid.rows[self.top]}
        self.body = {row: cells for row, cells in self.grid.rows.items() if row > self.top}
        self.used = {column for cells in self.body.values() for column in cells}

    def figures(self) -> Figures:
        values = (value for cells in self.body.values() for value in cells.values())
        return Figures(self.asking, self.grid.title, values)

    def column(self, column: int) -> str:
        named = f"“{clipped(str(self.headings[column]))}”" if column in self.headings else ""
        where = f" of the tab “{self.grid.title}”" if self.grid.title else ""
        return f"The {self.grid.across(column)} {named}".strip() + where

    def fields(self, of: Callable[[int], str]) -> dict[str, int]:
        """The column for each field. Those that give none are listed."""
        found: dict[str, int] = {}
        for column in sorted({*self.headings, *self.used}):
            field = of(column)
            if field and (field not in found or found[field] not in self.used):
                found[field] = column
            elif column in self.used:
                why = "Nothing here goes by that heading."
                if field:
                    why = f"{self.column(found[field])} gives the same thing, and is taken."
                elif column not in self.headings:
                    why = "It has no heading."
                self.asking.skip(self.column(column), why)
        return found

    def rows(self, fields: Mapping[str, int], *, proof: str) -> Iterator[tuple[str, Row]]:
        """Each row with its place. One with a `proof` is not a total, whatever it is called."""
        grid = self.grid
        header = {column: fold(each) for column, each in grid.rows[self.top].items()}
        titles = {
            at: clipped(str(self.headings.get(at, grid.across(at)))) for at in fields.values()
        }
        for row, own in self.body.items():
            place, first = grid.place(row), next(iter(own.values()))
            if all(fold(own.get(column, "")) == word for column, word in header.items()):
                continue
            if all(len(str(each)) > 2 and not str(each).strip("-=_`") for each in own.values()):
                continue
            opening = str(first).split()[0] if len(str(first).split()) == 2 else ""
            sums = len(own) > 1 and all(map(is_number, list(own.values())[1:]))
            is_total = fold(first) in TOTALS or (sums and fold(opening) in ("total", "subtotal"))
            proven = own.get(fields.get(proof, -1), first) is not first
            if is_total and not proven:
                self.asking.skip(f"{place}: “{clipped(str(first))}”", "It is a row of totals.")
                continue
            if max(own) >= grid.widths.get(self.top, max(own) + 1):
                raise grid.cell(row, max(own)).refusal(
                    "lies beyond the last heading, so this line's cells may have slipped. "
                    "Put quotation marks round any cell that holds the separator."
                )
            cells = {**grid.merged.get(row, {}), **own}
            yield (
                place,
                {
                    field: Cell(cells.get(column, ""), f"{place}, under “{titles[column]}”")
                    for field, column in fields.items()
                },
            )


def filled(row: Row) -> Row:
    return {field: cell for field, cell in row.items() if cell.value != ""}


def glimpse(place: str, row: Row) -> str:
    shown = ", ".join(str(cell.value) for cell in filled(row).values())
    return f"{place}: “{clipped(shown)}”" if shown else place
