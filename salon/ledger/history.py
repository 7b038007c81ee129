"""Who has risen and fallen in a sphere, read from the journal.

The ledger publishes levels, and nothing else of a sheet's history: a player gets no reason, no
actor and no entry. A holder who is not named to her is left out altogether.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from chronicle.journal.reversal import REVERSAL
from chronicle.models import Entry, Line, Member
from chronicle.prepared import Rows
from chronicle.written import planned_once, written_once
from salon.ledger import reading
from salon.ledger.ceding import CEDE
from sheets.characters.models import GONE
from sheets.models import Character, Trait
from sheets.seats.rules import GROUP

Levels = tuple[int, int]  # paid and earned
OF_A_LINE = ("entry_id", "character_id", "pk", "field", "before", "after")


class Event(NamedTuple):
    night: date
    name: str
    what: str
    mended: bool
    # For staff alone.
    entry_id: int | None = None
    reason: str = ""
    override: bool = False


class Person(NamedTuple):
    pk: int
    # As the reader knows her.
    name: str
    # Whether the reader may be told that she left play.
    end_known: bool


class Change(NamedTuple):
    entry_id: int
    character_id: int
    line_id: int
    field: str
    before: Any
    after: Any
    action: str
    night: date
    reason: str
    override: bool


def events(reader: Member, sphere: str) -> list[Event]:
    """Newest first."""
    people = _people(reader, sphere)
    who = {each.pk: each for each in people.values()}
    changes = sorted(each for each in _changes(reader, list(people)) if each.character_id in who)
    levels: dict[int, Levels] = defaultdict(lambda: (0, 0))
    found = []
    for (entry_id, pk), run in groupby(changes, attrgetter("entry_id", "character_id")):
        her, was, said = who[pk], levels[pk], []
        for line in run:
            paid, earned = levels[pk]
            if line.field != "state":
                levels[pk] = (line.after, earned) if line.field == "rating" else (paid, line.after)
            elif any(was) and her.end_known:
                said.append(_passage(str(line.before), line.after))
        said.append(_movement(line.action, was, levels[pk]))
        if what := ", and ".join(filter(None, said)):
            inside = (entry_id, line.reason, line.override) if reader.oversees(pk) else ()
            found.append(Event(line.night, her.name, what, line.action == REVERSAL, *inside))
    return found[::-1]


def _changes(reader: Member, ratings: list[int]) -> Iterator[Change]:
    """Those to these ratings, and to anyone's state. Each is asked for so as to use an index."""
    lines = _to_ratings(ratings) + _to_states(reader.chronicle_id)
    # Not joined, or PostgreSQL reads every entry to find those of a few dozen lines.
    entries = {row[0]: row[1:] for row in _entries(list({line[0] for line in lines}))}
    return (Change._make(line + entries[line[0]]) for line in lines)


@planned_once
def _to_ratings(ratings: list[int]) -> Rows:
    lines = Line.objects.filter(subject=Trait.subject, subject_id__in=ratings)
    return lines.values_list(*OF_A_LINE)


@written_once
def _to_states(chronicle_id: int) -> Rows:
    # By kind, since a character's own lines are mostly her nights.
    lines = Line.objects.filter(chronicle_id=chronicle_id, kind=Character.tracked["state"].kind)
    return lines.filter(subject=Character.subject, field="state").values_list(*OF_A_LINE)


@planned_once
def _entries(ids: list[int]) -> Rows:
    entries = Entry.objects.filter(pk__in=ids)
    return entries.values_list("pk", "action", "night", "reason", "override")


def _people(reader: Member, sphere: str) -> dict[int, Person]:
    """Those whom the reader may be told of, by the id of their rating."""
    concealed = reading.hidden(reader.chronicle)
    rows = Trait.objects.filter(chronicle_id=reader.chronicle_id, group=GROUP, name__iexact=sphere)
    face = ("id", "name", "known_as", "revealed", "announced", "player_id")
    found = {}
    for rating, pk, name, known_as, revealed, announced, player in rows.values_list(
        "pk", *(f"character__{field}" for field in face)
    ):
        if reader.oversees(pk) or player == reader.pk:
            found[rating] = Person(pk, name, True)
        elif revealed and (pk, sphere) not in concealed:
            found[rating] = Person(pk, known_as or name, announced)
    return found


def _passage(before: str, after: str) -> str:
    if (before in GONE) == (after in GONE):
        return ""
    return "left play" if after in GONE else "came back into play"


def _movement(action: str, was: Levels, now: Levels) -> str:
    if now[0] > was[0]:
        if action == "sheet.create":
            return f"entered the ledger at {now[0]}"
        return f"paid for {now[0]}" if action == "xp.purchase" else f"rose to {now[0]}"
    if now[0] < was[0]:
        verb = "ceded" if action == CEDE else "lost"
        return f"{verb} {was[0]} and {f'fell to {now[0]}' if now[0] else 'left the sphere'}"
    if now[1] > was[1]:
        return f"earned {sum(now)}{' by cession' if action == CEDE else ''}"
    if now[1] < was[1]:
        return f"{'gave up' if action == CEDE else 'lost'} {sum(was)} before paying"
    return ""
