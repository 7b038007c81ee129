"""What a draft has picked, read against today's rulebook. Nothing here judges it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Any

from chronicle.rulebooks.chapters.creation import Allotment, Written
from chronicle.rulebooks.chapters.supernatural import Level
from chronicle.rulebooks.schema import Clan, Group, Rulebook
from sheets.characters.rules import HUMANITY, WILLPOWER, TraitKey, cap
from sheets.seats.rules import Seat
from sheets.supernatural import rules as supernatural

# Picks are stored flat, by field name, so that each step saves only its own.
Picks = Mapping[str, Any]

# Picked as a Background, and kept on the sheet as her generation.
GENERATION: TraitKey = ("backgrounds", "Generation")
SPECIALTY = "specialty."
PRIORITY = "priority."


def field_of(key: TraitKey) -> str:
    return ":".join(key)


@dataclass(frozen=True)
class Choices:
    book: Rulebook
    picks: Picks
    # The chronicle's systems that are on.
    systems: tuple[str, ...] = ()
    # The levels of Influence that have no seat for her.
    closed: frozenset[Seat] = frozenset()
    # A storyteller character may be what a player's may not.
    for_staff: bool = False

    def text(self, name: str) -> str:
        return str(self.picks.get(name, ""))

    def number(self, name: str) -> int:
        return int(self.picks.get(name, 0))

    def allotment(self, name: str) -> Allotment:
        found: Allotment = getattr(self.book.creation, name)
        return found

    def given(self, name: str) -> int:
        """An allotment's dots, with those that her burdens add to it."""
        burdens = (
            min(sum(map(self.total, each.groups)), sum(each.dots))
            for each in self.book.creation.allotments.values()
            if isinstance(each, Written) and each.funds == name
        )
        return sum(self.allotment(name).dots) + sum(burdens)

    def takes_step(self, key: str) -> bool:
        return any(step.key == key for step in self.book.creation.steps)

    def groups(self, keys: tuple[str, ...]) -> list[Group]:
        known = (self.book.group[key] for key in keys if key in self.book.group)
        return [group for group in known if not group.system or group.system in self.systems]

    def offered(self, group: Group) -> tuple[str, ...]:
        first = GENERATION[1:] if group.key == GENERATION[0] and self.book.has.generation else ()
        return tuple(dict.fromkeys((*first, *group.names)))

    def names(self, group: Group) -> tuple[str, ...]:
        """Those on offer, and any that she picked before a house rule took them away."""
        prefix = field_of((group.key, ""))
        picked = (name.removeprefix(prefix) for name in self.picks if name.startswith(prefix))
        return tuple(dict.fromkeys((*self.offered(group), *picked)))

    def start(self, group: Group, name: str) -> int:
        """The dots that she has for nothing."""
        free = group.start if group.fixed and name in group.names else 0
        return min(free, self.clan.caps.get(name, free), *self.flaw_limits(name).values())

    def flaw_limits(self, trait: str) -> dict[str, int]:
        """The flaws she has taken that limit this trait, and to what."""
        return {
            flaw: limit.most
            for flaw, limit in self.book.characters.flaw_limits.items()
            if limit.trait == trait and self.number(field_of(("flaws", flaw)))
        }

    def rating(self, group: Group, name: str) -> int:
        picked = self.number(field_of((group.key, name)))
        if group.style == "points":
            return group.points.get(name, 1) if picked else 0
        return max(picked, self.start(group, name))

    def held(self, group: Group) -> dict[str, int]:
        return {name: dots for name in self.names(group) if (dots := self.rating(group, name))}

    def total(self, key: str) -> int:
        return sum(sum(self.held(group).values()) for group in self.groups((key,)))

    @cached_property
    def clan(self) -> Clan:
        return self.book.clans.get(self.text("clan")) or Clan()

    def in_clan(self, discipline: str) -> bool:
        """A clan without Disciplines of its own picks any."""
        return not self.clan.disciplines or discipline in self.clan.disciplines

    @property
    def generation_most(self) -> int:
        return self.book.creation.generation_most

    @property
    def generation(self) -> int | None:
        if not self.book.has.generation:
            return None
        return max(self.book.characters.usual_generation - self.number(field_of(GENERATION)), 3)

    @property
    def specialties(self) -> dict[str, str]:
        return {
            name.removeprefix(SPECIALTY): field
            for name, field in self.picks.items()
            if name.startswith(SPECIALTY)
        }

    def may_specialise(self) -> list[str]:
        rules = self.book.creation
        return [
            name
            for group in self.groups(rules.specialty_groups)
            for name, dots in self.held(group).items()
            if dots >= rules.specialty_rating
        ]

    @property
    def types(self) -> list[str]:
        """The supernatural types that she may begin as."""
        lore, powers = self.book.supernatural, self.book.creation.powers
        if not (lore and powers and (powers.allowed or self.for_staff)):
            return []
        return [name for name in lore.types if not lore.lacks(name)]

    @property
    def type(self) -> str:
        """Empty for a mortal, and in a rulebook without types."""
        return self.text("clan") if self.book.creation.powers else ""

    def chosen(self, level: Level) -> list[str]:
        """Her own Disciplines. One that she picked for another type may come with this one."""
        assert self.book.supernatural
        prefix = field_of((self.book.supernatural.groups[level], ""))
        picked = (name.removeprefix(prefix) for name in self.picks if name.startswith(prefix))
        given = supernatural.common(self.book, self.type, level)
        return [name for name in picked if name not in given]

    @property
    def derived_traits(self) -> tuple[TraitKey, ...]:
        return (HUMANITY, WILLPOWER) if self.book.creation.virtues else ()

    def derived(self, key: TraitKey) -> int:
        return derived(self.book, key, self.held(self.book.group["virtues"]), self.generation)

    def change(self, key: TraitKey) -> int:
        """How far she has moved Humanity or Willpower from what it is derived as."""
        return self.number(key[1].lower())

    def traits(self) -> dict[TraitKey, int]:
        """The sheet that she would have. Status and Combination Disciplines are never on it."""
        keys = [key for each in self.book.creation.allotments.values() for key in each.groups]
        keys += [*self.book.creation.negatives.groups, "merits", "flaws", "derangements"]
        traits = {
            (group.key, name): dots
            for group in self.groups(tuple(keys))
            for name, dots in self.held(group).items()
        }
        if self.book.has.generation:
            traits.pop(GENERATION, None)
        if self.type:
            basic, advanced = map(self.chosen, supernatural.LEVELS)
            traits |= supernatural.grant(
                self.book, self.type, self.text("passion"), basic, advanced
            )
        for key in self.derived_traits:
            traits[key] = max(self.derived(key) + self.change(key), 0)
        for name, field in self.specialties.items():
            traits["specialties", f"{name}: {field}"] = 1
        return traits


def derived(
    book: Rulebook, key: TraitKey, virtues: Mapping[str, int], generation: int | None
) -> int:
    """Opening Humanity or Willpower, before any is bought."""
    rules = book.creation
    if key == HUMANITY:
        together = sum(virtues.get(name, 0) for name in rules.humanity_from)
        rating = ceil(together / rules.humanity_divisor)
    elif table := rules.willpower_by_generation:
        wanted = generation or book.characters.usual_generation
        rating = table[min(table, key=lambda known: abs(known - wanted))]
    else:
        rating = virtues.get(rules.willpower_from, 0)
    return min(rating, cap(book, book.group[key[0]], generation) or rating)
