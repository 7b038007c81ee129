"""Her XP from the first point to the last, and her purse over time."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import Subquery

from chronicle.figures import listed
from chronicle.journal.tracking import Kind
from chronicle.models import Line, Member
from desk.audit.stories import Story, columns, remark_in, tell
from desk.history import rules
from desk.history.reading import her_lines, making_of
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
    lines = her_lines(reader, character).filter(
        kind=Kind.XP, subject=Character.subject, field__in=("xp_earned", "xp_unspent")
    )
    changes = (
        change_of(entry_id, at.astimezone(zone).date(), field, before, after, detail)
        for entry_id, at, field, before, after, detail in lines.order_by("pk").values_list(
            "entry_id", "entry__at", "field", "before", "after", "detail"
        )
    )
    opening = Balance(earned, earned - unspent)
    began = making.entry.at.astimezone(zone).date() if making else date.max
    return Statement(began, opening, list(rules.movements(opening, changes)))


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
    lines = her_lines(reader, character).filter(entry_id__in={m.entry_id for m in shown})
    told = tell(reader, columns(lines.filter(kind__in=(Kind.XP, *BOUGHT))), about=character)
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
    """Her purse in dollars, by night. It moves nightly, so the index is probed and not read."""
    purse = her_lines(reader, character).filter(
        subject=Character.subject, subject_id=character.pk, field="purse"
    )
    ids = purse.values_list("pk", flat=True)
    first, last = ids.order_by("pk").first(), ids.order_by("-pk").first()
    if not (first and last):
        return []
    marks = {first + (last - first) * place // (POINTS - 1) for place in range(POINTS)}
    probes = [Subquery(ids.filter(pk__lte=mark).order_by("-pk")[:1]) for mark in sorted(marks)]
    found = Line.objects.filter(pk__in=probes).order_by("pk").values_list("entry__night", "after")
    return rules.closing(
        (Point(night, (Decimal(cents or 0) / 100,)) for night, cents in found), POINTS
    )
