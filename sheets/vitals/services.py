"""Blood, Willpower and health, a point at a time."""

from collections.abc import Mapping, Sequence
from datetime import date

from django.db.models import Q

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from sheets.beast.models import FRENZY
from sheets.characters.reading import may_tend, refuse_unless, traits_of
from sheets.characters.rules import TraitKey, blood_max, willpower_max
from sheets.conditions.services import conditions_of, end_all, holding_tonight
from sheets.models import Character, State
from sheets.vitals.rules import DAMAGE, Wounds, risen, risen_blood, wound

POOLS = ("blood", "willpower")
# The kind of condition that she has while a storyteller decides on her death.
DYING = "dying"


def blood_limit(
    book: Rulebook, character: Character, traits: Mapping[TraitKey, int] | None = None
) -> int:
    """Where the limit grows with a trait, leaving out her `traits` costs a query."""
    if traits is None and book.sources.reserve and character.is_vampire and character.pk:
        traits = traits_of(character)
    return blood_max(
        book, vampire=character.is_vampire, generation=character.generation, traits=traits
    )


def change_pool(member: Member, character: Character, pool: str, points: int) -> Character:
    """Spend or regain blood or Willpower."""
    word = getattr(member.chronicle.book.words, pool)
    title = f"{'Spent' if points < 0 else 'Regained'} {word}"
    with open_entry(member, f"vitals.{pool}", title) as entry:
        character = entry.load(character)
        refuse_unless(may_tend(member, character), character)
        held = getattr(character, pool)
        if pool == "blood":
            most = blood_limit(entry.chronicle.book, character)
        else:
            most = willpower_max(entry.chronicle.book, traits_of(character))
        if held + points < 0:
            raise Refusal(f"{character} has {held or 'no'} {word} left to spend.")
        if points > 0 and held + points > most:
            raise Refusal(f"{character} can hold only {most} {word}.")
        entry.add(character, pool, points)
    return character


def take_wound(member: Member, character: Character, kind: str) -> Character:
    with open_entry(member, "vitals.wound", f"Took {kind} damage") as entry:
        character = entry.load(character)
        refuse_unless(may_tend(member, character), character)
        book, torpid = entry.chronicle.book, character.state == State.TORPOR
        # What lies past the track is too grave for a stray tap.
        if character.wounds.total >= len(book.health) and not book.has.vitae:
            if (worse := wound(book, character.wounds, kind)) == character.wounds:
                raise Refusal(
                    f"{character}'s health track is full. A storyteller decides what follows."
                )
            set_wounds(entry, character, worse)
            return character
        if torpid or character.wounds.total >= len(book.health):
            why = f"{character} is in torpor" if torpid else f"{character}'s health track is full"
            raise Refusal(f"{why}. Take more damage on her Blood tab, which shows what follows.")
        set_wounds(entry, character, wound(book, character.wounds, kind))
    return character


def clear_wound(member: Member, character: Character, kind: str) -> Character:
    with open_entry(member, "vitals.heal", f"Cleared {kind} damage") as entry:
        character = entry.load(character)
        refuse_unless(may_tend(member, character), character)
        if not getattr(character, kind):
            raise Refusal(f"{character} has no {kind} damage.")
        entry.add(character, kind, -1)
    return character


def set_wounds(entry: OpenEntry, character: Character, wounds: Wounds) -> None:
    for kind in DAMAGE:
        entry.set(character, kind, getattr(wounds, kind))


def fall_into_torpor(entry: OpenEntry, character: Character, night: date) -> None:
    all_fall_into_torpor(entry, [character], night)


def all_fall_into_torpor(entry: OpenEntry, fallen: Sequence[Character], night: date) -> None:
    """Sleep ends a frenzy and the scene. Within `entry.together()`, many cost what one does."""
    for character in fallen:
        entry.set(character, "torpor_since", night)
        entry.set(character, "state", State.TORPOR.value)
    passing = holding_tonight(entry.chronicle).filter(Q(for_the_scene=True) | Q(kind=FRENZY))
    end_all(entry, passing.filter(character__in=fallen))


def rise(entry: OpenEntry, character: Character, state: State = State.IN_PLAY) -> None:
    book = entry.chronicle.book
    entry.set(character, "state", state.value)
    entry.set(character, "torpor_since", None)
    set_wounds(entry, character, risen(book, character.wounds))
    entry.set(character, "blood", risen_blood(book, character.blood))
    end_all(entry, conditions_of(entry.chronicle, character).filter(kind=DYING))
