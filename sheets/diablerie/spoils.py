"""What the two simple tests put within reach. Pure, like the rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from chronicle.dice.throws import Throw
from chronicle.figures import counted
from chronicle.rulebooks.schema import Rulebook
from sheets.characters.rules import Sheet, TraitKey, departures


@dataclass(frozen=True)
class Offer:
    """Staff make `picks` choices from `options`."""

    what: str
    options: tuple[TraitKey, ...]
    picks: int = 1


def prize(book: Rulebook, result: str, hers: Sheet, victims: Sheet) -> Offer:
    if result == Throw.LOSS:
        traits = _with_room(book, hers, _listed(book, book.rolls.attribute_groups))
        return Offer("A loss: one Trait of your choice.", traits, min(len(traits), 1))
    if result == Throw.WIN and (dots := disciplines(book, hers, victims)):
        return Offer("A win: one Discipline dot that the victim had and she lacks.", dots)
    held = sorted(key for key in victims.traits if key[0] in book.rolls.ability_groups)
    points = book.diablerie.ability_points
    room = sum(
        fits(book, hers, [key] * n) and n <= victims.traits[key]
        for key in held
        for n in range(1, points + 1)
    )
    lead = "A tie" if result == Throw.TIE else "With no Discipline to take, a win counts as a tie"
    what = f"{lead}: {counted(points, 'point')} of the victim's Abilities."
    return Offer(what, _with_room(book, hers, held), min(points, room))


def disciplines(book: Rulebook, hers: Sheet, victims: Sheet) -> tuple[TraitKey, ...]:
    """The next dots of the lowest tier on offer, with common Disciplines before a clan's own."""
    rules, ranked = book.diablerie, {}
    for key, theirs in victims.traits.items():
        dot = hers.traits.get(key, 0) + 1
        tier = min((top for top in rules.tier_tops if dot <= top), default=0)
        if key[0] == "disciplines" and key[1] not in rules.studied and dot <= theirs and tier:
            ranked[key] = (tier, key[1] in book.advancement.clan_specific)
    first = min(ranked.values(), default=None)
    return tuple(sorted(key for key, rank in ranked.items() if rank == first))


def price(book: Rulebook, result: str, hers: Sheet) -> Offer:
    if result == Throw.WIN:
        what, keys = "A win: a negative trait.", _listed(book, book.beast.negative_groups)
    else:
        tie = result == Throw.TIE
        what = "A tie: a temporary derangement." if tie else "A loss: a flaw."
        listed = _listed(book, ["derangements" if tie else "flaws"])
        keys = [key for key in listed if key not in hers.traits]
    return Offer(what, tuple(keys), min(len(keys), 1))


def fits(book: Rulebook, sheet: Sheet, gained: Sequence[TraitKey]) -> bool:
    traits = {**sheet.traits, **{k: sheet.traits.get(k, 0) + gained.count(k) for k in gained}}
    return not departures(book, replace(sheet, traits=traits), sheet)


def _with_room(book: Rulebook, sheet: Sheet, keys: Iterable[TraitKey]) -> tuple[TraitKey, ...]:
    return tuple(key for key in keys if fits(book, sheet, [key]))


def _listed(book: Rulebook, groups: Iterable[str]) -> list[TraitKey]:
    return [(key, name) for key in groups if key in book.group for name in book.group[key].names]
