"""An XP log: one row for each award or purchase."""

from collections.abc import Iterator
from decimal import Decimal

from desk.imports.cargo import Question, Sheet, XpChange
from desk.spreadsheets.asking import Asking
from desk.spreadsheets.cells import Cell, fold
from desk.spreadsheets.days import Days
from desk.spreadsheets.figures import Figures, is_blank
from desk.spreadsheets.headings import NAMES
from desk.spreadsheets.tables import Row, Table, filled, glimpse, meaning, vocabulary

WORDS = vocabulary(
    name=f"{NAMES} who",
    date="day when gamedate night earnedon dateawarded timestamp sessiondate",
    amount="xp exp experience points change xpchange xpamount delta",
    earned="xpearned earnedxp gained xpgained gain award awarded xpawarded credit",
    spent="xpspent spentxp spend cost xpcost used debit",
    earned_change="",
    unspent_change="",
    type="kind action transaction",
    category="",
    reason="description for why note notes comment comments details what memo event purchase",
    staff_note="staffnotes stnote stnotes secret",
)
AMOUNTS = {"amount", "earned", "spent", "earned_change", "unspent_change"}
TYPES = vocabulary(
    earn="earned award awarded gain gained credit",
    spend="spent purchase purchased buy bought cost debit expense",
    refund="refunded unspend",
    lose="lost loss penalty deduct deducted",
)
# What one point of each does to earned and to unspent XP.
EFFECTS = {"earn": (1, 1), "spend": (0, -1), "refund": (0, 1), "lose": (-1, -1)}


def histories_in(table: Table) -> Iterator[Sheet]:
    asking, grid, figures = table.asking, table.grid, table.figures()
    fields = table.fields(lambda column: meaning(WORDS, table.headings.get(column, "")))
    rows: list[Row] = []
    for place, row in table.rows(fields, proof="date"):
        if "name" not in fields:
            row["name"] = Cell(grid.title, str(grid))
        elif row["name"].value == "" and rows and filled(row).keys() & AMOUNTS:
            question = Question(
                f"nameless:{grid.title}",
                f"{place} names no character. Whose are such lines?",
                [("skip", "Leave them out"), ("above", "The character above")],
                suggested="skip",
            )
            if asking.assume(question) == "above":
                row["name"] = rows[-1]["name"]
        given = filled(row)
        if "name" not in given:
            asking.skip(glimpse(place, row), "It names no character.")
        elif not given.keys() & AMOUNTS and not {"date", "reason"} <= given.keys():
            asking.skip(glimpse(place, row), "It gives no amount of XP.")
        else:
            rows.append(row)
    days = Days(asking, grid.title, (row["date"] for row in rows if "date" in row), grid.epoch)
    names: dict[str, str] = {}
    histories: dict[str, list[XpChange]] = {}
    for row in rows:
        name = names.setdefault(row["name"].line.casefold(), row["name"].line)
        earned, unspent = _amounts(row, figures, asking)
        reason, category, secret, kind = (
            row[field].text if field in row else ""
            for field in ("reason", "category", "staff_note", "type")
        )
        category = category or ("" if fold(kind) in TYPES else kind)
        day = days.day(row["date"]) if "date" in row else None
        histories.setdefault(name, []).append(
            XpChange(day, earned, unspent, reason, category, secret)
        )
    for name, history in histories.items():
        first, last = history[0].day, history[-1].day
        if first and last and first > last and "earned_change" not in fields:
            history.reverse()
        yield Sheet(name, xp_history=history, only_if_known=True)


def _amounts(row: Row, figures: Figures, asking: Asking) -> tuple[Decimal, Decimal]:
    earned = unspent = Decimal(0)
    for field, cell in row.items():
        if field not in AMOUNTS or is_blank(cell.value):
            continue
        amount = figures.hundredths(cell)
        if field == "earned_change":
            earned += amount
        elif field == "unspent_change":
            unspent += amount
        elif field == "earned":
            earned, unspent = earned + amount, unspent + amount
        else:
            stated = TYPES.get(fold(row["type"].text), "") if "type" in row else ""
            kind = "spend" if field == "spent" and stated != "refund" else stated
            if amount < 0 and (not kind or (field == "spent" and not stated)):
                kind = _minus(cell, asking, field)
            elif amount < 0 and kind == "earn":
                kind = "lose"
            to_earned, to_unspent = EFFECTS[kind or "earn"]
            earned, unspent = earned + to_earned * abs(amount), unspent + to_unspent * abs(amount)
    return earned, unspent


def _minus(cell: Cell, asking: Asking, field: str) -> str:
    other = ("refund", "XP refunded") if field == "spent" else ("lose", "An award taken back")
    words = f"{cell.quoted} is below zero. What are such amounts?"
    return asking.assume(Question(f"minus:{field}", words, [("spend", "XP spent"), other], "spend"))
