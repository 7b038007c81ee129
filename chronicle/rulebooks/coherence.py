"""What must hold between one setting and another."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from chronicle.rulebooks.chapters.creation import Written

if TYPE_CHECKING:
    from chronicle.rulebooks.schema import Rulebook


def faults(book: "Rulebook") -> Iterator[str]:
    if len(book.group) != len(book.groups):
        yield "two groups share a key"
    for name, rating in book.ratings.items():
        if rating.group not in book.group:
            yield f"{name} is read from {rating.group}, which is not a group"
    if book.characters.usual_generation not in book.generations:
        yield "the usual generation is not in the generation table"
    if book.night.risen_wounds >= len(book.health):
        yield "a vampire must rise from torpor above the last health level"
    yield from _of_clans(book)
    yield from _of_names(book)
    yield from _of_creation(book)
    prices = book.advancement
    tiers = (prices.basic, prices.intermediate, prices.advanced, prices.master)
    if any(lower.starts >= higher.starts for lower, higher in pairwise(tiers)):
        yield "Basic, Intermediate, Advanced and Master must begin at rising levels"


def _of_clans(book: "Rulebook") -> Iterator[str]:
    disciplines = book.group["disciplines"].names if book.clans else ()
    spellings = {name.casefold(): name for name in disciplines}
    for clan, its in book.clans.items():
        for name in its.disciplines:
            if name.casefold() not in spellings:
                yield f"{clan} has {name}, which is not among the Disciplines under Traits"
            elif name not in disciplines:
                yield f"write {name} as {spellings[name.casefold()]}"


def _of_names(book: "Rulebook") -> Iterator[str]:
    needed = [book.sources.willpower]
    needed += [book.sources.reserve] if book.sources.reserve else []
    if book.has.beast:
        virtues = (*book.creation.humanity_from, book.creation.willpower_from)
        needed += [*(("virtues", name) for name in virtues), ("morality", "Humanity")]
    for key, name in needed:
        if key not in book.group or name not in book.group[key].names:
            yield f"the rules work from {name}, so it must stay on the list under that name"
    if book.sources.reserve and not book.supernatural:
        yield "a reserve needs the settings of the supernatural"
    keys = [book.sources.income[0], *book.rolls.attribute_groups, *book.rolls.ability_groups]
    keys += book.filing.brought_groups
    keys += book.supernatural.groups.values() if book.supernatural else []
    for key in keys:
        if key not in book.group:
            yield f"the rules work from {key}, which is not a group"


def _of_creation(book: "Rulebook") -> Iterator[str]:
    rules = book.creation
    for part in rules.allotments.values():
        lists = [book.group[key] for key in part.groups if key in book.group]
        if len(part.dots) != (wanted := len(part.groups) if part.ranked else 1):
            yield (
                f"give {wanted} numbers, one for each priority"
                if part.ranked
                else "give one number"
            )
        for group in () if isinstance(part, Written) else lists:
            if not group.names and (part.ranked or len(lists) == 1):
                yield f"a new character places dots in {group.title}, so it cannot be empty"
    limits = book.characters
    room = max(limits.usual_generation - limits.lowest_player_generation, 0)
    if rules.generation_most > room:
        yield (
            f"“Most dots of Generation” is {rules.generation_most}, but “Lowest generation for a "
            f"player” leaves room for {room}. They are under Making a character and Characters"
        )
