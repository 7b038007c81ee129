"""Keeping seats right when something else changes a sheet."""

from chronicle.journal.writing import OpenEntry
from chronicle.models import Chronicle
from sheets.models import Character, Trait
from sheets.seats import reading, rules
from sheets.seats.checks import holding_in
from sheets.seats.rules import GROUP, Holding


def use_earned(entry: OpenEntry, character: Character, ratings: rules.Traits) -> None:
    """Before an edit sets these ratings: what it gives outright is no longer owed for."""
    if not any(group == GROUP for group, _ in ratings):
        return
    for row in Trait.objects.filter(character=character, group=GROUP, earned__gt=0):
        row.chronicle = entry.chronicle
        was = Holding(character.pk, row.name, row.rating, row.earned)
        entry.set(row, "earned", rules.edited(was, ratings.get((GROUP, row.name), was.paid)).earned)


def lost_on_return(chronicle: Chronicle, character: Character) -> list[tuple[Trait, Holding]]:
    """Each sphere in which a seat of hers was taken while she was gone, and what she keeps."""
    if not reading.in_use(chronicle):
        return []
    book = chronicle.book
    others = [each for each in reading.holders(chronicle) if each.character_id != character.pk]
    closed, found = rules.full(book, others), []
    for row in Trait.objects.filter(character=character, group=GROUP).order_by("name"):
        sphere = holding_in(others, character.pk, rules.spelt(book, row.name)).sphere
        was = Holding(character.pk, sphere, row.rating, row.earned)
        if (kept := rules.returning(closed, was)) != was:
            found.append((row, kept))
    return found


def in_words(lost: list[tuple[Trait, Holding]]) -> str:
    return " ".join(
        f"Her seat in {kept.sphere} has been taken, so she returns at {kept.paid}."
        if kept.paid < row.rating
        else f"The seat that she had earned in {kept.sphere} has been taken."
        for row, kept in lost
    )


def reseat(entry: OpenEntry, character: Character) -> str:
    """Bring her Influence back into play with her. Returns what she lost, in words."""
    lost = lost_on_return(entry.chronicle, character)
    said = in_words(lost)
    for row, kept in lost:
        row.chronicle = entry.chronicle
        entry.set(row, "earned", kept.earned)
        entry.set(row, "rating", kept.paid)
    return said
