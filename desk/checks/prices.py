"""Sheet edits that charged something other than the rulebook's price.

A purchase or a claim is always priced by the rules, so an edit is the only way off them.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from chronicle.figures import listed, plain, total
from chronicle.models import Entry, Line
from chronicle.prepared import Rows
from chronicle.written import planned_once
from desk.checks.finding import Concern, Finding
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
    then.recall(whose for _, whose in edits)
    for (entry_id, whose), edit in edits.items():
        # A storyteller's own cast is written, not bought.
        if not (edit.paid or then.fact(whose, "player_id", entry_id)):
            continue
        if not then.book(entry_id).karma.uses_xp:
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
    # Not as subqueries, which PostgreSQL repeats for each row while its statistics are stale.
    lines = _edited(_edit_ids(then.chronicle.pk))
    traits = _traits([pk for _, _, subject, pk, _, _ in lines if subject == Trait.subject])
    keys = {pk: (group, name) for pk, group, name in traits}
    edits: dict[tuple[int, int], Edit] = defaultdict(Edit)
    for entry_id, whose, subject, pk, before, after in lines:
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
    groups = tuple(group.key for group in book.groups if ware_of(book, group.key) == "specialty")
    keys = {pk: (group, name) for pk, group, name in _traits_in(then.chronicle.pk, groups)}
    found = defaultdict(list)
    for entry_id, whose, pk, after in _ratings(list(keys)):
        found[whose].append((entry_id, keys[pk], after))
    return found


@planned_once
def _edit_ids(chronicle_id: int) -> Rows:
    entries = Entry.objects.filter(chronicle_id=chronicle_id, action="sheet.edit", reversal=None)
    return entries.values_list("pk", flat=True)


@planned_once
def _edited(entry_ids: list[int]) -> Rows:
    # Naming the subjects here would have SQLite read every line about a character.
    lines = Line.objects.filter(entry_id__in=entry_ids, field__in=("rating", "xp_unspent"))
    return lines.order_by("pk").values_list(
        "entry_id", "character_id", "subject", "subject_id", "before", "after"
    )


@planned_once
def _traits(ids: list[int]) -> Rows:
    return Trait.objects.filter(pk__in=ids).values_list("pk", "group", "name")


@planned_once
def _traits_in(chronicle_id: int, groups: tuple[str, ...]) -> Rows:
    return Trait.rows_of(chronicle_id).filter(group__in=groups).values_list("pk", "group", "name")


@planned_once
def _ratings(trait_ids: list[int]) -> Rows:
    lines = Line.objects.filter(subject=Trait.subject, subject_id__in=trait_ids, field="rating")
    return lines.order_by("pk").values_list("entry_id", "character_id", "subject_id", "after")
