"""Sheet edits that charged something other than the rulebook's price.

A purchase or a claim is always priced by the rules, so an edit is the only way off them.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet

from chronicle.figures import listed, plain, total
from chronicle.models import Entry, Line
from desk.checks.finding import Concern, Finding, ids_of
from desk.checks.hindsight import Hindsight
from desk.checks.rules import book_price
from sheets.characters.rules import Sheet, TraitKey
from sheets.models import Character, Creature, Trait
from sheets.purchases.rules import ware_of


@dataclass
class Edit:
    paid: Decimal = Decimal(0)
    was: dict[TraitKey, int] = field(default_factory=dict)
    now: dict[TraitKey, int] = field(default_factory=dict)


def prices_off_the_book(then: Hindsight) -> Iterator[Finding]:
    edits, specialties = _edits(then), _specialties(then)
    for (entry_id, whose), edit in edits.items():
        # A storyteller's own cast is written, not bought.
        if not (edit.paid or then.fact(whose, "player_id", entry_id)):
            continue
        held = {key: dots for at, key, dots in specialties[whose] if at < entry_id} | edit.was
        sheet = Sheet(
            traits={key: dots for key, dots in held.items() if dots},
            vampire=then.fact(whose, "kind", entry_id) == Creature.VAMPIRE,
            clan=then.fact(whose, "clan", entry_id) or "",
        )
        parts = book_price(then.book(entry_id), sheet, edit.now)
        if total(parts) == edit.paid:
            continue
        paid = f"{plain(edit.paid)} XP" if edit.paid else "nothing"
        why = f"{then.names[whose]} paid {paid} for a change that the rulebook did not price."
        if parts:
            steps = listed([f"{part.amount} for {part.label}" for part in parts], most=4)
            working = f": {steps}" if parts[1:] else f" for {parts[0].label}"
            asked = f"{total(parts)} XP{working}"
            why = f"{then.names[whose]} paid {paid} where the rulebook then asked {asked}."
        yield Finding(Concern.PRICE, entry_id, whose, why)


def _edits(then: Hindsight) -> dict[tuple[int, int], Edit]:
    entries = Entry.objects.filter(chronicle=then.chronicle, action="sheet.edit", reversal=None)
    # Naming the subjects here would have SQLite read every line about a character.
    lines = Line.objects.filter(entry_id__in=ids_of(entries), field__in=("rating", "xp_unspent"))
    traits = Trait.objects.filter(pk__in=ids_of(lines.filter(field="rating"), "subject_id"))
    keys = {pk: (group, name) for pk, group, name in traits.values_list("pk", "group", "name")}
    edits: dict[tuple[int, int], Edit] = defaultdict(Edit)
    columns: QuerySet[Any, Any] = lines.values_list(
        "entry_id", "character_id", "subject", "subject_id", "before", "after"
    )
    for entry_id, whose, subject, pk, before, after in columns.order_by("pk"):
        edit = edits[entry_id, whose]
        if subject == Character.subject:
            edit.paid += Decimal(before) - Decimal(after)
        elif subject == Trait.subject and pk in keys:
            edit.was.setdefault(keys[pk], before)
            edit.now[keys[pk]] = after
    return edits


def _specialties(then: Hindsight) -> dict[int, list[tuple[int, TraitKey, int]]]:
    """Each change to one, oldest first: no other price depends on the rest of the sheet."""
    book = then.chronicle.book
    groups = [group.key for group in book.groups if ware_of(book, group.key) == "specialty"]
    rows = Trait.rows_of(then.chronicle.pk).filter(group__in=groups)
    keys = {pk: (group, name) for pk, group, name in rows.values_list("pk", "group", "name")}
    lines = Line.objects.filter(subject=Trait.subject, subject_id__in=[0, *keys], field="rating")
    found = defaultdict(list)
    columns: QuerySet[Any, Any] = lines.values_list(
        "entry_id", "character_id", "subject_id", "after"
    )
    for entry_id, whose, pk, after in columns.order_by("pk"):
        if pk in keys:
            found[whose].append((entry_id, keys[pk], after))
    return found
