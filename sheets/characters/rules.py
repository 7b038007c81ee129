"""What a sheet says: its ratings, its limits, and the pool for a named roll."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import ceil

from chronicle.figures import Part
from chronicle.rulebooks.schema import Generation, Group, Rulebook
from sheets.vitals.rules import Wounds, worst_level

TraitKey = tuple[str, str]  # group and name
# The most that a trait can hold, whatever the rulebook says.
HIGHEST_RATING = 30
LONGEST_NAME = 60

RESOURCES: TraitKey = ("backgrounds", "Resources")
HUMANITY: TraitKey = ("morality", "Humanity")
WILLPOWER: TraitKey = ("willpower", "Willpower")


@dataclass(frozen=True)
class Sheet:
    traits: Mapping[TraitKey, int] = field(default_factory=dict)
    vampire: bool = True
    played: bool = True
    clan: str = ""
    generation: int | None = None
    acknowledged: bool = False
    wounds: Wounds = field(default_factory=Wounds)

    def total(self, group: str) -> int:
        return sum(dots for key, dots in self.traits.items() if key[0] == group)


def generation_row(book: Rulebook, generation: int | None) -> Generation:
    """Thin blood and the living go by the nearest generation that the table has."""
    wanted = generation or book.characters.usual_generation
    return (
        book.generations.get(wanted)
        or book.generations[min(book.generations, key=lambda known: abs(known - wanted))]
    )


def blood_max(
    book: Rulebook,
    *,
    vampire: bool,
    generation: int | None,
    traits: Mapping[TraitKey, int] | None = None,
) -> int:
    if book.sources.reserve and (rules := book.supernatural):
        potency = (traits or {}).get(book.sources.reserve, 0)
        return rules.reserve + rules.reserve_per_potency * potency if vampire else 0
    return generation_row(book, generation).blood if vampire else book.characters.living_blood


def willpower_max(book: Rulebook, traits: Mapping[TraitKey, int]) -> int:
    return traits.get(book.sources.willpower, 0)


def income_rating(book: Rulebook, traits: Mapping[TraitKey, int]) -> int:
    return dots_in(book, traits, book.sources.income)


def kind_and_detail(name: str) -> tuple[str, str]:
    """“Finance (Cash)” is of the kind Finance, and its detail is “(Cash)”."""
    kind, bracket, rest = name.partition("(")
    return (kind.strip(), bracket + rest) if kind.strip() else (name, "")


def written(group: Group, name: str, dots: int) -> str:
    """A trait with its rating, as “Drive 2” or “Finance 2 (Cash)”."""
    kind, detail = kind_and_detail(name) if group.qualified else (name, "")
    return f"{kind} {dots} {detail}".strip()


def dots_in(book: Rulebook, traits: Mapping[TraitKey, int], key: TraitKey) -> int:
    """In a qualified group, the best that she has of that kind."""
    if not book.group[key[0]].qualified:
        return traits.get(key, 0)
    wanted = key[1].casefold()
    return max(
        (
            dots
            for (group, name), dots in traits.items()
            if group == key[0] and wanted in (name.casefold(), kind_and_detail(name)[0].casefold())
        ),
        default=0,
    )


def cap(book: Rulebook, group: Group, generation: int | None) -> int | None:
    if isinstance(group.cap, str):
        limit: int = getattr(generation_row(book, generation), group.cap)
        return limit
    return group.cap


def rating(book: Rulebook, sheet: Sheet, name: str, *, as_attribute: bool = False) -> Part:
    """A rating by the name that a roll uses, wherever this rulebook keeps it."""
    source = book.ratings.get(name)
    if source is None or (source.as_attribute and not as_attribute):
        rated = [sheet.traits.get((key, name), 0) for key in book.rated_groups]
        return Part(name, max(rated, default=0))
    if source.name:
        held, label = dots_in(book, sheet.traits, (source.group, source.name)), source.name
    else:
        held = sheet.total(source.group)
        label = f"{held} {book.group[source.group].title} Traits"
    if source.per > 1:
        label += f" ÷ {source.per}"
    return Part(name if label == name else f"{name} ({label})", ceil(held / source.per))


@dataclass(frozen=True)
class Pool:
    dice: tuple[Part, ...]
    difficulty: tuple[Part, ...] = ()
    obstacle: str = ""


def pool(book: Rulebook, sheet: Sheet, attribute: str, ability: str) -> Pool:
    """Her dice for a named roll, in any rulebook."""
    skill = rating(book, sheet, ability)
    dice = [rating(book, sheet, attribute, as_attribute=True), skill]
    if discipline := book.passive_dice.get(attribute):
        passive = rating(book, sheet, discipline)
        dice += [passive] if passive.amount else []
    level = worst_level(book, sheet.wounds)
    if level and level.dice:
        dice.append(Part(level.name, level.dice))
    if level and sheet.wounds.total >= len(book.health):
        return Pool(tuple(dice), obstacle=f"{level.name}: heal a level first.")
    group = next((group for group in book.groups if group.rated and ability in group.names), None)
    if skill.amount or not group or group.untrained == "free":
        return Pool(tuple(dice))
    if group.untrained == "harder":
        return Pool(tuple(dice), difficulty=(Part(f"Untrained in {ability}", 1),))
    return Pool(tuple(dice), obstacle=f"{ability} cannot be rolled untrained. It takes a dot.")


def departures(book: Rulebook, sheet: Sheet, was: Sheet | None = None) -> list[str]:
    """The rules that this sheet breaks and `was` did not. Staff may override any of them."""
    already = _broken(book, was) if was else []
    found = [rule for rule in _broken(book, sheet) if rule not in already]
    stronger = was and was.generation and sheet.generation and sheet.generation < was.generation
    if stronger and sheet.played and book.characters.generation_is_fixed:
        found.append("Generation is fixed once a character is made.")
    for group in book.groups:
        if was and sheet.played and group.by_story:
            gained = (key for key, dots in sheet.traits.items() if dots > was.traits.get(key, 0))
            if any(key == group.key for key, _ in gained):
                found.append(f"Only the story gives {group.title}: see Transformations, in Karma.")
    return found


def _broken(book: Rulebook, sheet: Sheet) -> list[str]:
    found = []
    lowest = book.characters.lowest_player_generation
    if sheet.played and sheet.generation and sheet.generation < lowest:
        found.append(f"A player's character stops at generation {lowest}, not {sheet.generation}.")
    clan = book.clans.get(sheet.clan) if sheet.vampire else None
    for flaw, bound in book.characters.flaw_limits.items():
        dots = rating(book, sheet, bound.trait).amount
        if sheet.traits.get(("flaws", flaw)) and dots > bound.most:
            found.append(f"{bound.trait} {dots} is over the limit of {bound.most} for {flaw}.")
    found += _misplaced(book, sheet)
    for group in book.groups:
        limit = cap(book, group, sheet.generation)
        held = {name: dots for (key, name), dots in sheet.traits.items() if key == group.key}
        if group.cap_is_total:
            held = {f"{group.title} Traits": sum(held.values())}
        for name, dots in held.items():
            if clan and name in clan.caps and dots > clan.caps[name]:
                found.append(f"{name} {dots} is over a {sheet.clan}'s limit of {clan.caps[name]}.")
            elif limit is not None and dots > limit:
                found.append(f"{name} {dots} is over the limit of {limit}.")
    return found


def _misplaced(book: Rulebook, sheet: Sheet) -> list[str]:
    """The chronicle's Disciplines that she has at the wrong level."""
    if not (lore := book.supernatural):
        return []
    held = {(key, name.casefold()) for (key, name), dots in sheet.traits.items() if dots}
    return [
        f"{name} is {its.level}, so it goes under {book.group[lore.groups[its.level]].title}."
        for name, its in lore.disciplines.items()
        for level, key in lore.groups.items()
        if level != its.level and (key, name.casefold()) in held
    ]
