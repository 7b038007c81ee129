"""Her XP from the first point to the last, and her purse over time."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from chronicle.figures import listed
from chronicle.journal.reading import of_kinds
from chronicle.journal.tracking import Kind
from chronicle.models import Line, Member
from chronicle.prepared import Rows
from chronicle.written import written_once
from desk.audit.stories import Story, columns, remark_in, tell
from desk.history import rules
from desk.history.reading import lines_about, making_of
from desk.history.rules import Balance, Change, Movement, Point
from sheets.models import Character

POINTS = 40
# What XP can buy. A purchase's other lines are its paperwork.
BOUGHT = (Kind.TRAIT, Kind.STATUS, Kind.INFLUENCE, Kind.HOLDING, Kind.BEAST, Kind.PEOPLE)


class Row(NamedTuple):
    movement: Movement
    story: Story
    bought: str


@dataclass(frozen=True)
class Leaf:
    """One page of a statement, oldest row first."""

    brought: Balance
    rows: list[Row]
    carried: Balance
    # The numbers of the pages on either side, counted back from the latest, or 0.
    older: int
    newer: int


@dataclass(frozen=True)
class Statement:
    began: date
    opening: Balance
    movements: list[Movement]

    @property
    def closing(self) -> Balance:
        return self.movements[-1].balance if self.movements else self.opening

    def points(self) -> list[Point]:
        days = [(self.began, self.opening), *((m.day, m.balance) for m in self.movements)]
        return rules.closing((Point(day, (b.earned, b.unspent)) for day, b in days), POINTS)


def statement_of(reader: Member, character: Character) -> Statement:
    zone = reader.chronicle.zone
    making = making_of(reader, character)
    born = (making and making.born) or {}
    earned, unspent = (Decimal(born.get(field, 0)) for field in ("xp_earned", "xp_unspent"))
    changes = (
        change_of(entry_id, at.astimezone(zone).date(), field, before, after, detail)
        for entry_id, at, field, before, after, detail in _xp_lines(reader, character.pk)
    )
    opening = Balance(earned, earned - unspent)
    began = making.entry.at.astimezone(zone).date() if making else date.max
    return Statement(began, opening, list(rules.movements(opening, changes)))


@written_once
def _xp_lines(reader: Member, her: int) -> Rows:
    lines = lines_about(reader, her).filter(
        subject=Character.subject, field__in=("xp_earned", "xp_unspent")
    )
    return lines.order_by("pk").values_list(
        "entry_id", "entry__at", "field", "before", "after", "detail"
    )


def change_of(entry_id: int, day: date, field: str, before: Any, after: Any, detail: Any) -> Change:
    """An XP line. One from an imported history keeps its own day."""
    remark, imported = remark_in(detail), 0
    if isinstance(detail, dict) and "imported" in detail:
        remark, imported = detail.get("remark", ""), detail["imported"]
        day = date.fromisoformat(detail["day"]) if detail.get("day") else day
    amount = Decimal(str(after)) - Decimal(str(before))
    return Change(entry_id, day, field == "xp_earned", amount, remark, imported)


def leaf_of(
    reader: Member, character: Character, statement: Statement, page: int, *, size: int
) -> Leaf:
    every = statement.movements
    page = min(page, max(1, -(-len(every) // size)))
    end = len(every) - (page - 1) * size
    start = max(0, end - size)
    shown = every[start:end]
    lines = _dealings(reader, character.pk, [m.entry_id for m in shown])
    told = tell(reader, lines, about=character)
    stories = {story.entry.pk: story for story in told}
    rows = [
        Row(
            m,
            stories[m.entry_id],
            _bought(stories[m.entry_id]) if m.spent and not m.imported else "",
        )
        for m in shown
    ]
    brought = every[start - 1].balance if start else statement.opening
    carried = shown[-1].balance if shown else brought
    return Leaf(brought, rows, carried, page + 1 if start else 0, page - 1)


@written_once
def _dealings(reader: Member, her: int, entry_ids: list[int]) -> Rows:
    lines = lines_about(reader, her).filter(entry_id__in=entry_ids)
    return columns(of_kinds(lines, Kind.XP, *BOUGHT))


def _bought(story: Story) -> str:
    return listed(
        [
            shown.label if line.before is None else f"{shown.label} {shown.before} → {shown.after}"
            for line, _, shown, _ in story.lines
            if line.kind in BOUGHT and line.field not in ("earned", "spent")
        ],
        most=4,
    )


def purse_points(reader: Member, character: Character) -> list[Point]:
    """Her purse in dollars, by night. It moves nightly, so only a sample is read."""
    if not (ids := _purse_ids(reader, character.pk)):
        return []
    first, last = ids[0], ids[-1]
    marks = {first + (last - first) * place // (POINTS - 1) for place in range(POINTS)}
    sample = {ids[bisect_right(ids, mark) - 1] for mark in marks}
    found = _purse_after(sorted(sample))
    return rules.closing(
        (Point(night, (Decimal(cents or 0) / 100,)) for night, cents in found), POINTS
    )


@written_once
def _purse_ids(reader: Member, her: int) -> Rows:
    purse = lines_about(reader, her).filter(
        subject=Character.subject, subject_id=her, field="purse"
    )
    return purse.order_by("pk").values_list("pk", flat=True)


@written_once
def _purse_after(line_ids: list[int]) -> Rows:
    return Line.objects.filter(pk__in=line_ids).order_by("pk").values_list("entry__night", "after")
