"""What a loose gain is settled as, and where the sheet keeps that."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from chronicle.rulebooks.chapters.karma import Place
from chronicle.rulebooks.schema import Rulebook
from sheets.characters.rules import TraitKey

MOST_THINGS = 4
HIGHEST = 10


class Sort(StrEnum):
    RESOURCE = "Resource"
    STATUS = "Status"
    OBLIGATION = "Obligation"
    HIDDEN = "Hidden Obligation"


class Thing(NamedTuple):
    """Such as "Finance 2 (Cash)". For Status, `rating` is how much she gains."""

    sort: Sort
    kind: str
    rating: int
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.rating}" + (f" ({self.detail})" if self.detail else "")

    @property
    def name(self) -> str:
        return self.kind + (f" ({self.detail})" if self.detail else "")


def in_words(things: Iterable[Thing]) -> str:
    # Where Status has no names, its only kind is "Status".
    said = (str(each) if each.kind == each.sort else f"{each.sort}: {each}" for each in things)
    return "; ".join(said) or "Let it go"


def place_of(book: Rulebook, sort: Sort) -> Place:
    return book.karma.resources if sort == Sort.RESOURCE else book.karma.obligations


def kinds(book: Rulebook, sort: Sort) -> Sequence[str]:
    if sort == Sort.STATUS:
        return book.group["status"].names
    place = place_of(book, sort)
    return place.kinds or book.group[place.group].names


def key_of(book: Rulebook, thing: Thing, held: Iterable[TraitKey] = ()) -> TraitKey:
    """The trait for a Resource or an Obligation, spelt as she or the rulebook already has it."""
    place = place_of(book, thing.sort)
    spellings = {each.casefold(): each for each in (*book.group[place.group].names, *place.kinds)}
    spellings |= {kind.casefold(): name for kind, name in place.renamed.items()}
    kind = spellings.get(thing.kind.casefold(), thing.kind)
    name = thing._replace(kind=kind).name if place.detailed else kind
    hers = {each.casefold(): each for group, each in held if group == place.group}
    return place.group, hers.get(name.casefold(), name)


def why_not(things: Sequence[Thing]) -> str:
    if len(things) > MOST_THINGS:
        return f"One gain brings at most {MOST_THINGS} things. Note another for the rest."
    for each in things:
        if not each.kind.strip():
            return f"Say what kind of {each.sort} it is."
        if not 1 <= each.rating <= HIGHEST:
            return f"Rate {each.kind} from 1 to {HIGHEST}."
    return ""
