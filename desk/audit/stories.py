"""Lines gathered under their entries, in words, for a page or a spreadsheet."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet, Value

from chronicle.figures import long_date
from chronicle.journal.display import NOTHING, Names, Shown, Stored, label_of, names_in, show
from chronicle.journal.reading import staff_note_for, worded_change
from chronicle.journal.tracking import Kind, subjects
from chronicle.models import Entry, Line, Member, Role
from chronicle.prepared import Rows
from chronicle.written import written_once
from salon.actions.reading import targets_in
from sheets.models import Character
from sheets.queries.models import Stage
from sheets.queries.reading import queries_for
from sheets.roster.naming import UNKNOWN

SALON = (Kind.STATUS, Kind.OFFICE, Kind.BOON, Kind.RUMOUR, Kind.INFLUENCE)


class Told(NamedTuple):
    line: Stored
    character: str
    shown: Shown
    remark: str

    @property
    def is_idle(self) -> bool:
        """A row made empty, for the next line to fill."""
        return self.line.before == self.line.after == 0 and not self.line.detail

    @property
    def is_event(self) -> bool:
        """Its label says what happened, and its value only whether that stands."""
        model = subjects()[self.line.subject]
        return self.line.kind in SALON and self.line.field == model.lead and model.blank is False


@dataclass
class Story:
    entry: Entry
    who: str
    staff_note: str
    reversed_by: int | None
    queried: bool
    query_is_open: bool
    lines: list[Told] = field(default_factory=list)


def columns(lines: QuerySet[Line]) -> QuerySet[Any, Any]:
    return lines.values_list(*Stored._fields)


def tell(
    reader: Member, rows: Iterable[tuple[Any, ...]], *, about: Character | None = None
) -> list[Story]:
    """Entries come in the order of the rows; within each, lines are as they were written.

    With `about`, an entry is marked as queried only if the query is that character's.
    """
    lines = [Stored(*row) for row in rows]
    if not lines:
        return []
    names, targets = names_in(lines), targets_in(reader, lines)
    ids = {*(line.character_id or 0 for line in lines), *reader.shut_out_of}
    characters, veils, players = {}, {}, set()
    for pk, name, known_as, revealed, player in _faces(list(ids)):
        characters[pk] = name
        if pk in reader.shut_out_of:
            characters[pk] = veils[name] = (known_as or name) if revealed else UNKNOWN
            players.add(player)
    entry_ids = list({line.entry_id for line in lines})
    found = _entries(reader, entry_ids, *([about.pk] if about else []))
    entries = {entry.pk: entry for entry in found}
    stories: dict[int, Story] = {}
    for line in lines:
        if line.entry_id not in stories:
            entry = entries[line.entry_id]
            with_her = entry.joint or entry.actor_id in players
            if with_her and entry.role == Role.PLAYER and entry.actor_id != reader.pk:
                # What was said by, or in a dealing with, someone she is shut out of.
                entry.reason = ""
            who = _who(reader, entry, entry.actor_name)
            stories[entry.pk] = Story(
                entry,
                who,
                staff_note_for(reader, entry),
                entry.reversed_by,
                entry.queried,
                entry.unsettled,
            )
        whose, story = characters.get(line.character_id or 0, ""), stories[line.entry_id]
        shown = in_words(line, names)
        if _is_first_stage(line) and not story.entry.reverses_id:
            shown = shown._replace(before=NOTHING)
        story.lines.append(Told(line, whose, shown, targets.get(line.id) or remark_in(line.detail)))
    for story in stories.values():
        story.lines.sort(key=lambda told: told.line.id)
        if veils:
            _veil(story, veils)
    return list(stories.values())


@written_once
def _faces(ids: list[int]) -> Rows:
    named = Character._base_manager.filter(pk__in=ids)
    return named.values_list("pk", "name", "known_as", "revealed", "player")


@written_once
def _entries(reader: Member, ids: list[int], about: int | None = None) -> Rows:
    queries = queries_for(reader).filter(entry=OuterRef("pk"))
    if about:
        queries = queries.filter(character=about)
    hidden = Line.objects.filter(entry=OuterRef("pk"), character_id__in=reader.shut_out_of)
    return (
        Entry.objects.annotate(actor_name=F("actor__name"), reversed_by=F("reversal"))
        .annotate(queried=Exists(queries), unsettled=Exists(queries.filter(stage=Stage.OPEN)))
        .annotate(joint=Exists(hidden) if reader.shut_out_of else Value(False))
        .filter(pk__in=ids)
    )


def _veil(story: Story, faces: dict[str, str]) -> None:
    """Others' lines may speak of someone she is shut out of. There, use her public name."""
    names = "|".join(map(re.escape, sorted(faces, key=len, reverse=True)))
    named = re.compile(rf"(?<!\w)(?:{names})(?!\w)")

    def veiled(text: str) -> str:
        return named.sub(lambda found: faces[found[0]], text)

    story.entry.reason, story.staff_note = veiled(story.entry.reason), veiled(story.staff_note)
    if departures := story.entry.detail.get("departures"):
        story.entry.detail["departures"] = [veiled(each) for each in departures]
    story.lines = [
        told._replace(shown=Shown(*map(veiled, told.shown)), remark=veiled(told.remark))
        for told in story.lines
    ]


def _is_first_stage(line: Stored) -> bool:
    """A new row leaves the stage that a reversal would put it at, though it was never there."""
    model = subjects()[line.subject]
    return line.field == model.lead and isinstance(line.before, str) and line.before == model.blank


def _who(reader: Member, entry: Entry, name: str | None) -> str:
    # Her name would tell who plays the other character in the entry.
    if entry.role == Role.PLAYER and not reader.is_staff and entry.actor_id != reader.pk:
        return "Another player"
    if entry.actor_id:
        return name or "A former member"
    return f"The {entry.role}"


def in_words(line: Stored, names: Names) -> Shown:
    if worded := worded_change(line.detail):
        label = label_of(line, names) if line.subject == Member.subject else line.label
        return Shown(label, worded[0] or NOTHING, worded[1] or NOTHING, "")
    return show(line, names)


def remark_in(detail: Any) -> str:
    """Each subject shapes its own details, so any other shape is passed over."""
    if not isinstance(detail, dict):
        return ""
    said = []
    if "category" in detail and "earned_on" in detail:
        earned = long_date(date.fromisoformat(detail["earned_on"]))
        said.append(f"{detail['category']}, earned {earned}")
    if isinstance(remark := detail.get("remark"), str) and remark:
        day = detail.get("day") if "imported" in detail else None
        said.append(f"{long_date(date.fromisoformat(day))}: {remark}" if day else remark)
    return " · ".join(said)
