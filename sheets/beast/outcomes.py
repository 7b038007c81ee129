"""What the Beast does to a sheet. Each joins the caller's entry."""

from datetime import timedelta

from django.urls import reverse

from chronicle.journal.writing import OpenEntry
from chronicle.notices.services import Word, tell, tell_staff
from chronicle.rulebooks.schema import Rulebook
from sheets.beast.models import FRENZY, TEMPORARY_DERANGEMENT, WASSAIL, Peril
from sheets.characters.reading import traits_of
from sheets.characters.rules import HUMANITY, TraitKey
from sheets.characters.staff import forget_claimant
from sheets.conditions.services import begin, conditions_of, end
from sheets.models import Character
from sheets.traits.services import set_traits


def fall_into_frenzy(
    entry: OpenEntry, character: Character, peril: str, *, prolonged: bool = False
) -> None:
    # The Beast has one mood at a time, and a prolonged frenzy is not cut short by another.
    for earlier in conditions_of(entry.chronicle, character).filter(kind=FRENZY):
        prolonged |= not earlier.for_the_scene
        end(entry, earlier)
    label = f"{Peril(peril).label}{', prolonged' if prolonged else ''}"
    begin(entry, character, FRENZY, label, for_the_scene=not prolonged)
    if prolonged:
        _tell_staff(entry, character, f"{character} is in a prolonged frenzy, until you end it.")


def change_trait(entry: OpenEntry, character: Character, key: TraitKey, by: int) -> int:
    rating = max(traits_of(character).get(key, 0) + by, 0)
    set_traits(entry, character, {key: rating})
    return rating


def lose_humanity(entry: OpenEntry, character: Character, points: int = 1) -> int:
    left = change_trait(entry, character, HUMANITY, -points)
    if not left:
        enter_wassail(entry, character)
    return left


def enter_wassail(entry: OpenEntry, character: Character) -> None:
    if not conditions_of(entry.chronicle, character).filter(kind=WASSAIL).exists():
        begin(entry, character, WASSAIL, "Wassail")
    if character.player_id:
        text = f"{character} is lost to Wassail, and passes to the storytellers."
        tell([Word(character.player_id, text)])
        _tell_staff(entry, character, text)
        forget_claimant(character)
        entry.set(character, "player_id", None)


def derange_for_a_time(entry: OpenEntry, character: Character, name: str) -> None:
    nights = entry.chronicle.book.beast.derangements.nights
    until = entry.chronicle.night + timedelta(days=nights - 1)
    label = f"{name}, temporary"
    begin(entry, character, TEMPORARY_DERANGEMENT, label, trait=name, until=until)


def negative_traits(book: Rulebook) -> list[TraitKey]:
    groups = [book.group[key] for key in book.beast.negative_groups if key in book.group]
    return [(group.key, name) for group in groups for name in group.names]


def _tell_staff(entry: OpenEntry, character: Character, text: str) -> None:
    url = reverse("beast", args=[entry.chronicle.slug, character.pk])
    tell_staff(entry.chronicle.pk, text, url, about=[character.pk])
