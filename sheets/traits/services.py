from collections.abc import Mapping

from chronicle.journal.writing import OpenEntry
from chronicle.refusal import Refusal
from sheets.characters.rules import TraitKey
from sheets.models import Character, Trait


def set_traits(entry: OpenEntry, character: Character, ratings: Mapping[TraitKey, int]) -> None:
    held = {(row.group, row.name): row for row in Trait.objects.filter(character=character)}
    new = []
    for (group, name), rating in ratings.items():
        if group not in entry.chronicle.book.group:
            raise Refusal(f"This rulebook has no place on the sheet for {name}.")
        if row := held.get((group, name)):
            row.chronicle = entry.chronicle
            check_unrecorded(character, row, rating)
            entry.set(row, "rating", rating)
        elif rating:
            where = {"chronicle": entry.chronicle, "character": character, "group": group}
            new.append(Trait(name=name, rating=rating, **where))
    entry.create_all(new)


def trait_row(entry: OpenEntry, character: Character, key: TraitKey) -> Trait | None:
    row = Trait.objects.filter(character=character, group=key[0], name=key[1]).first()
    if row:
        row.chronicle = entry.chronicle
    return row


def check_unrecorded(character: Character, row: Trait, rating: int) -> None:
    if rating < min(row.rating, row.recorded):
        raise Refusal(
            f"{character} holds {row.name} by an act of the court. "
            "Take it from her on her Status page, which records who did and why."
        )
