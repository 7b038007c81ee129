"""Keeping an honour and the rating on the sheet in step."""

from collections.abc import Iterable

from chronicle.journal.writing import OpenEntry
from chronicle.refusal import Refusal
from salon.status import rules
from salon.status.models import Hold, Honour
from salon.status.rules import Mark
from sheets.models import Character, Trait
from sheets.purchases.rules import HIGHEST_RATING, is_earned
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
        hollow = is_earned(entry.chronicle.book, row.group) and not honour.was_paid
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
        held = list(Honour.objects.filter(character=character, state=Hold.HELD))
        for row in Trait.objects.filter(character=character, group__in=(rules.SECT, rules.CLAN)):
            if (count := sum(each.trait_id == row.pk for each in held)) != row.recorded:
                Trait.objects.filter(pk=row.pk).update(recorded=count)
        character.acknowledgment_recorded = any(each.acknowledges for each in held)
        Character.objects.filter(pk=character.pk).update(
            acknowledgment_recorded=character.acknowledgment_recorded
        )


def _row_of(entry: OpenEntry, honour: Honour) -> Trait | None:
    row = Trait.objects.filter(pk=honour.trait_id).first() if honour.trait_id else None
    if row:
        row.chronicle = entry.chronicle
    return row


def _follow(entry: OpenEntry, honour: Honour, *, acknowledged: bool) -> None:
    (character,) = entry.load_all(Character, [honour.character_id])
    if honour.acknowledges:
        entry.set(character, "acknowledged", acknowledged)
    tally([character])
