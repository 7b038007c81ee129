"""A sheet as it stood, and what differs between two points in its history."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import Any

from chronicle.journal.display import Shown, names_in
from chronicle.journal.reading import lines_for
from chronicle.journal.replay import first_and_last, latest_values, net_changes, values_after
from chronicle.journal.tracking import Journaled, Kind, decode, subjects
from chronicle.models import Chronicle, Member
from chronicle.prepared import Rows
from chronicle.written import written_once
from desk.audit.stories import in_words
from desk.history.reading import kinds_in, lines_about
from salon.offices.models import Tenure, Term
from sheets.characters.rules import TraitKey
from sheets.models import Character, Condition, Trait

DRAWN = (Character.subject, Trait.subject, Condition.subject)
# What else she has, as against requests, offers and rolls, which only happened. Each subject
# has its heading and the field that says whether she has it.
KEPT = {
    "term": ("Offices", "tenure"),
    "person": ("Her people", "active"),
    "ghoul": ("Ghouls", "state"),
    "bond": ("Bonds", "steps"),
    "insight": ("Diablerie", "level"),
    "item": ("Items", "held"),
    "holding": ("Holdings", "tier"),
    "site": ("Holdings", "holder_id"),
    "fief": ("Holdings", "holder_id"),
    "upkeep": ("Upkeep", "monthly"),
}


@dataclass(frozen=True)
class PastSheet:
    # An unsaved copy, so that what draws a sheet can draw this one.
    character: Character
    traits: dict[TraitKey, int]
    earned: dict[TraitKey, int]
    spent: dict[TraitKey, int]
    conditions: list[str]


def sheet_after(
    reader: Member, character: Character, entry_id: int, night: date
) -> PastSheet | None:
    """Her sheet as that entry left it, or None if she had not been made."""
    rows = values_after(_drawn(reader, character.pk, entry_id))
    if (Character.subject, character.pk) not in rows:
        return None
    rebuilt = [_rebuild(subject, values) for (subject, _), values in rows.items()]
    then = next(row for row in rebuilt if isinstance(row, Character))
    traits = [row for row in rebuilt if isinstance(row, Trait)]
    return PastSheet(
        then,
        {(each.group, each.name): each.rating for each in traits if each.rating},
        {(each.group, each.name): each.earned for each in traits if each.earned},
        {(each.group, each.name): each.spent for each in traits if each.spent},
        [
            row.label
            for row in rebuilt
            if isinstance(row, Condition)
            and row.label
            and row.active
            and night <= (row.until or night)
        ],
    )


@written_once
def _drawn(reader: Member, her: int, through: int) -> Rows:
    return latest_values(lines_about(reader, her).filter(subject__in=DRAWN, entry_id__lte=through))


@written_once
def _ends(
    reader: Member,
    her: int,
    after: int,
    through: int,
    *,
    of: tuple[str, ...],
    kinds: tuple[Kind, ...],
) -> Rows:
    lines = lines_about(reader, her).filter(subject__in=of, kind__in=kinds)
    return first_and_last(lines.filter(entry_id__gt=after, entry_id__lte=through))


def kept_after(reader: Member, character: Character, entry_id: int) -> dict[str, list[Shown]]:
    """What she had beside her traits, by heading."""
    kinds = tuple(kinds_in(reader.chronicle))
    changes = net_changes(_ends(reader, character.pk, 0, entry_id, of=tuple(KEPT), kinds=kinds))
    held = [each for each in changes if each.field == KEPT[each.subject][1]]
    names = names_in(held)
    found: dict[str, list[Shown]] = {heading: [] for heading, _ in KEPT.values()}
    for line in held:
        if line.after and (line.subject != Term.subject or line.after == Tenure.HELD):
            shown = in_words(line, names)
            found[KEPT[line.subject][0]].append(
                shown._replace(after="") if line.after is True else shown
            )
    return {heading: sorted(each) for heading, each in found.items() if each}


def changes_between(
    reader: Member, character: Character, after: int, through: int
) -> list[tuple[Kind, list[Shown]]]:
    """What differs, by kind."""
    kinds, shown = tuple(kinds_in(reader.chronicle)), (*DRAWN, *KEPT)
    changes = net_changes(_ends(reader, character.pk, after, through, of=shown, kinds=kinds))
    names = names_in(changes)
    found = defaultdict(list)
    for line in changes:
        found[line.kind].append(in_words(line, names))
    return [(kind, sorted(found[kind])) for kind in kinds if found[kind]]


def _rebuild(subject: str, stored: dict[str, Any]) -> Journaled:
    model = subjects()[subject]
    return model(**{field: decode(model, field, value) for field, value in stored.items()})


def night_after(reader: Member, entry_id: int) -> date:
    """The night that the chronicle was in once that entry had been made."""
    stored = next(iter(_next_turn(reader, entry_id)), None)
    return date.fromisoformat(stored) if stored else reader.chronicle.night


@written_once
def _next_turn(reader: Member, entry_id: int) -> Rows:
    turns = lines_for(reader).filter(
        subject=Chronicle.subject,
        subject_id=reader.chronicle_id,
        field="night",
        entry_id__gt=entry_id,
    )
    return turns.order_by("pk").values_list("before", flat=True)[:1]
