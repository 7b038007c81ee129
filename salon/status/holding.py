"""Keeping an honour and the rating on the sheet in step."""

from collections.abc import Iterable

from chronicle.journal.bulk import update_rows
from chronicle.journal.writing import OpenEntry
from chronicle.prepared import Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from salon.status import rules
from salon.status.models import Hold, Honour
from salon.status.rules import Mark
from sheets.characters.rules import HIGHEST_RATING
from sheets.models import Character, Trait
from sheets.purchases.rules import awaits_payment
from sheets.traits.services import trait_row


def row_for(entry: OpenEntry, character: Character, name: str, clan: str) -> Trait:
    group, name = rules.group_of(clan), rules.spelt(entry.chronicle.book, name, clan)
    hers = Trait.objects.filter(character=character, group=group, name__iexact=name)
    name = hers.values_list("name", flat=True).first() or name
    if row := trait_row(entry, character, (group, name)):
        return row
    row = Trait(chronicle=entry.chronicle, character=character, group=group, name=name, rating=0)
    with entry.routine():
        return entry.create(row)


def put_on(entry: OpenEntry, honour: Honour, told: str) -> Honour:
    """Save a new honour or bring back a lost one, and raise the rating."""
    honour.told = told
    if honour.pk:
        entry.rely_on_value(honour, "state")
        entry.set(honour, "state", Hold.HELD.value)
    else:
        entry.create(honour)
    if row := _row_of(entry, honour):
        if row.rating + row.earned >= HIGHEST_RATING:
            raise Refusal(f"No trait goes above {HIGHEST_RATING}.")
        hollow = awaits_payment(entry.chronicle.book, row.group) and not honour.was_paid
        entry.add(row, "earned" if hollow else "rating", 1)
    _follow(entry, honour, acknowledged=True)
    return honour


def take_off(entry: OpenEntry, character: Character, mark: Mark, how: Hold, told: str) -> Honour:
    with entry.routine():
        honour = adopt(entry, character, mark, "already on the sheet")
    honour.told = told
    entry.rely_on_value(honour, "state")
    entry.set(honour, "state", how.value)
    with entry.routine():
        entry.set(honour, "was_paid", mark.paid)
    if row := _row_of(entry, honour):
        entry.add(row, "rating" if mark.paid else "earned", -1)
    _follow(entry, honour, acknowledged=False)
    return honour


def adopt(entry: OpenEntry, character: Character, mark: Mark, told: str) -> Honour:
    """Its honour. What was on the sheet with no record gets one when something befalls it."""
    if mark.honour_id:
        return entry.load_all(Honour, [mark.honour_id])[0]
    honour = Honour(
        character=character,
        trait_id=mark.trait_id,
        name=mark.name,
        clan=mark.clan,
        acknowledges=mark.acknowledges,
        was_paid=mark.paid,
    )
    honour.told = told
    return entry.create(honour)


def tally(characters: Iterable[Character]) -> None:
    """Tell the sheets how much is on record, so that a bare edit cannot take it away."""
    for character in characters:
        held = _held(character.pk)
        for row in _rated(character.pk):
            if (count := sum(each.trait_id == row.pk for each in held)) != row.recorded:
                Trait.objects.filter(pk=row.pk).update(recorded=count)
        character.acknowledgment_recorded = any(each.acknowledges for each in held)
        update_rows([(character, {"acknowledgment_recorded"})])


@written_once
def _held(character_id: int) -> Rows:
    return Honour.objects.filter(character_id=character_id, state=Hold.HELD)


@written_once
def _rated(character_id: int) -> Rows:
    return Trait.objects.filter(character_id=character_id, group__in=(rules.SECT, rules.CLAN))


@written_once
def _trait(pk: int) -> Rows:
    return Trait.objects.filter(pk=pk)


def _row_of(entry: OpenEntry, honour: Honour) -> Trait | None:
    row: Trait | None = next(iter(_trait(honour.trait_id)), None) if honour.trait_id else None
    if row:
        row.chronicle = entry.chronicle
    return row


def _follow(entry: OpenEntry, honour: Honour, *, acknowledged: bool) -> None:
    (character,) = entry.load_all(Character, [honour.character_id])
    if honour.acknowledges:
        entry.set(character, "acknowledged", acknowledged)
    tally([character])
