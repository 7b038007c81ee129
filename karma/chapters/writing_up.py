"""Putting a Resource or an Obligation on the sheet."""

from chronicle.journal.writing import OpenEntry
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from karma.chapters import rules
from karma.chapters.rules import Thing
from sheets.characters.reading import sheet_of, traits_of
from sheets.characters.rules import TraitKey, departures
from sheets.models import Character, Trait
from sheets.purchases.rules import NEVER_GENERATION, is_earned, is_generation
from sheets.traits.services import set_traits, trait_row


def held(book: Rulebook, character: Character, thing: Thing) -> tuple[TraitKey, int]:
    """The trait that it would be, and what she has of that already, paid for or not."""
    rows = Trait.objects.filter(character=character)
    dots = {(each.group, each.name): each.rating + each.earned for each in rows}
    key = rules.key_of(book, thing, dots)
    return key, dots.get(key, 0)


def check(entry: OpenEntry, character: Character, thing: Thing, *, override: bool) -> None:
    book = entry.chronicle.book
    key, dots = held(book, character, thing)
    if is_generation(key[1]):
        raise Refusal(NEVER_GENERATION)
    if thing.rating <= dots:
        raise Refusal(
            f"{character} already has {key[1]} at {dots}. Give the rating that it rises to, "
            "or let this go."
        )
    traits = traits_of(character)
    after = sheet_of(character, traits | {key: thing.rating})
    if broken := departures(book, after, sheet_of(character, traits)):
        if not override:
            raise Refusal(f"{' '.join(broken)} Rate it lower, or tick “Override the rules”.")
        entry.depart_from(broken)


def write_up(entry: OpenEntry, character: Character, thing: Thing) -> None:
    """Raise her trait to its rating. Where the story's dots are paid for, they are only earned."""
    book = entry.chronicle.book
    key, dots = held(book, character, thing)
    if thing.rating <= dots:
        return
    if not is_earned(book, key[0]):
        set_traits(entry, character, {key: thing.rating})
        return
    if not (row := trait_row(entry, character, key)):
        row = Trait(chronicle=entry.chronicle, character=character, group=key[0], name=key[1])
        row.rating = 0
        with entry.routine():
            entry.create(row)
    entry.rely_on_value(row, "earned")
    entry.add(row, "earned", thing.rating - dots)
