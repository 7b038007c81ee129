from datetime import date, datetime
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet
from ninja import Query
from pydantic import BaseModel, Field

from chronicle import models
from chronicle.journal.display import Stored
from chronicle.journal.reading import lines_for, lines_to_pick_from
from chronicle.journal.tracking import Kind, subjects
from chronicle.members.access import STAFF
from desk.api.operations import Call, Operations
from desk.api.v1.shapes import Id, Name, Page, Paging, Xp, one_of, xp
from desk.audit.stories import Story, Told, columns, tell
from desk.history.reading import her_lines
from sheets.characters.reading import character_or_404
from sheets.models import Character

operations = Operations("The journal")


class Entry(BaseModel):
    """One act, which may have many lines."""

    id: int
    at: datetime
    night: date
    title: str
    by: str
    role: str = Field(description="The role that it was done in, or what machine did it.")
    reason: str
    staff_note: str = Field(description="Blank for a player.")
    override: bool
    reverses_id: int | None
    reversed_by_id: int | None


class Line(BaseModel):
    """One value that an entry changed."""

    id: int
    entry: Entry
    character_id: int | None
    character: str | None
    kind: str
    label: str
    before: str = Field(description="In words.")
    after: str = Field(description="In words.")
    remark: str
    change_cents: int | None = Field(None, description="If it is money.")
    change_xp: Xp | None = Field(None, description="If it is XP.")
    change_points: int | None = Field(None, description="If it is any other amount.")


class Lines(Paging):
    kind: Name = Field("", description=f"One of {', '.join(Kind.values)}.")
    entry_id: Id | None = None
    after: int | None = Field(
        None, ge=0, le=2**53, description="A line's id, or 0. Gives later lines, oldest first."
    )


class AllLines(Lines):
    routine: bool = Field(False, description="Include routine lines, such as a night's payouts.")


def _change(line: Stored) -> dict[str, Any]:
    tracked = subjects()[line.subject].tracked[line.field]
    if not tracked.amount:
        return {}
    change = Decimal(line.after) - Decimal(line.before)
    if line.kind == Kind.XP:
        return {"change_xp": xp(change)}
    return {"change_cents" if tracked.cents else "change_points": int(change)}


def _line(story: Story, told: Told) -> Line:
    entry = story.entry
    return Line(
        id=told.line.id,
        entry=Entry(
            id=entry.pk,
            at=entry.at,
            night=entry.night,
            title=entry.title,
            by=story.who,
            role=entry.role,
            reason=entry.reason,
            staff_note=story.staff_note,
            override=entry.override,
            reverses_id=entry.reverses_id,
            reversed_by_id=story.reversed_by,
        ),
        character_id=told.line.character_id,
        character=told.character or None,
        kind=told.line.kind,
        label=told.shown.label,
        before=told.shown.before,
        after=told.shown.after,
        remark=told.remark,
        **_change(told.line),
    )


def _page(
    me: models.Member, lines: QuerySet[models.Line], query: Lines, about: Character | None = None
) -> Page[Line]:
    if query.kind:
        lines = lines.filter(kind=one_of("kind", query.kind, Kind.values))
    if query.entry_id:
        lines = lines.filter(entry_id=query.entry_id)
    if query.after:
        lines = lines.filter(pk__gt=query.after)
    rows, cursor = query.of(columns(lines), newest_first=query.after is None)
    stories = tell(me, rows, about=about)
    shown = {told.line.id: _line(story, told) for story in stories for told in story.lines}
    return Page[Line](items=[shown[row[0]] for row in rows], next_cursor=cursor)


@operations.get("/journal", STAFF)
def list_journal(request: Call, query: Query[AllLines]) -> Page[Line]:
    """The audit. Newest first, unless `after` is given."""
    by_id = query.routine and not query.kind
    lines = (lines_to_pick_from if by_id else lines_for)(request.member)
    return _page(request.member, lines if query.routine else lines.filter(routine=False), query)


@operations.get("/characters/{character_id}/journal")
def list_history(request: Call, character_id: int, query: Query[Lines]) -> Page[Line]:
    """One character's lines. Newest first, unless `after` is given."""
    her = character_or_404(request.member, character_id)
    return _page(request.member, her_lines(request.member, her), query, her)
