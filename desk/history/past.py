"""A sheet as it stood, and what differs between two points in its history."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import Any

from chronicle.journal.display import Shown, names_in
from chronicle.journal.reading import lines_for
from chronicle.journal.replay import net_changes, values_after
from chronicle.journal.tracking import Journaled, Kind, decode, subjects
from chronicle.models import Chronicle, Member
from desk.audit.stories import in_words
from desk.history.reading import her_lines, kinds_in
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
    rows = values_after(her_lines(reader, character).filter(subject__in=DRAWN), entry_id)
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


def kept_after(reader: Member, character: Character, entry_id: int) -> dict[str, list[Shown]]:
    """What she had beside her traits, by heading."""
    lines = her_lines(reader, character).filter(
        entry_id__lte=entry_id, subject__in=KEPT, kind__in=kinds_in(reader.chronicle)
    )
    held = [each for each in net_changes(lines) if each.field == KEPT[each.subject][1]]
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
    kinds = kinds_in(reader.chronicle)
    lines = her_lines(reader, character).filter(
        entry_id__gt=after, entry_id__lte=through, kind__in=kinds, subject__in=(*DRAWN, *KEPT)
    )
    changes = net_changes(lines)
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
    turns = lines_for(reader).filter(
        subject=Chronicle.subject,
        subject_id=reader.chronicle_id,
        field="night",
        entry_id__gt=entry_id,
    )
    stored = turns.order_by("pk").values_list("before", flat=True).first()
    return date.fromisoformat(stored) if stored else reader.chronicle.night
