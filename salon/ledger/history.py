"""Who has risen and fallen in a sphere, read from the journal.

The ledger publishes levels, and nothing else of a sheet's history: a player gets no reason, no
actor and no entry. A holder who is not named to her is left out altogether.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db.models import Q

from chronicle.journal.reversal import REVERSAL
from chronicle.models import Line, Member
from salon.ledger import reading
from salon.ledger.ceding import CEDE
from sheets.characters.models import GONE
from sheets.models import Character, Trait
from sheets.roster.naming import name_for
from sheets.seats.rules import GROUP

Levels = tuple[int, int]  # paid and earned


@dataclass(frozen=True)
class Event:
    night: date
    name: str
    what: str
    mended: bool
    # For staff alone.
    entry_id: int | None = None
    reason: str = ""
    override: bool = False


def events(reader: Member, sphere: str) -> list[Event]:
    """Newest first."""
    people = _people(reader, sphere)
    rows = Q(subject=Trait.subject, subject_id__in=people)
    ends = Q(subject=Character.subject, subject_id__in=[each.pk for each in people.values()])
    lines = Line.objects.filter(rows | ends & Q(field="state"), chronicle_id=reader.chronicle_id)
    who = {each.pk: each for each in people.values()}
    levels: dict[int | None, Levels] = defaultdict(lambda: (0, 0))
    found = []
    ordered = lines.select_related("entry").order_by("entry_id", "character_id", "pk")
    for (entry, pk), run in groupby(ordered, attrgetter("entry", "character_id")):
        character, was, said = who[pk], levels[pk], []
        for line in run:
            paid, earned = levels[pk]
            after: Any = line.after
            if line.field != "state":
                levels[pk] = (after, earned) if line.field == "rating" else (paid, after)
            elif any(was) and (character.announced or _knows(reader, character)):
                said.append(_passage(str(line.before), after))
        said.append(_movement(entry.action, was, levels[pk]))
        if what := ", and ".join(filter(None, said)):
            inside = (entry.pk, entry.reason, entry.override) if reader.oversees(pk) else ()
            name = name_for(reader, character)
            found.append(Event(entry.night, name, what, entry.action == REVERSAL, *inside))
    return found[::-1]


def _knows(reader: Member, character: Character) -> bool:
    return reader.oversees(character.pk) or character.player_id == reader.pk


def _people(reader: Member, sphere: str) -> dict[int, Character]:
    """Those whom the reader may be told of, by the id of their rating."""
    concealed = reading.hidden(reader.chronicle)
    rows = Trait.objects.filter(chronicle_id=reader.chronicle_id, group=GROUP, name__iexact=sphere)
    return {
        row.pk: row.character
        for row in rows.select_related("character")
        if _knows(reader, row.character)
        or (row.character.revealed and (row.character_id, sphere) not in concealed)
    }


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
