"""Dealing a whole sheet from the rulebook's allotments, by a template or by chance."""

from dataclasses import dataclass, field
from random import Random
from typing import Any

from chronicle.rulebooks.chapters.creation import Allotment, Template, Written
from chronicle.rulebooks.schema import Group, Rulebook
from sheets.characters.rules import HUMANITY, WILLPOWER, TraitKey, cap
from sheets.creation import names
from sheets.creation.choices import GENERATION, Choices, derived, field_of
from sheets.seats import rules as seats
from sheets.supernatural import rules as supernatural

# What a player could have made.
NEONATE = Template()
# A template's extra dots do not go to these.
UNSEASONED = ("virtues", "edge", "qualities", "languages")


@dataclass(frozen=True)
class Dealt:
    details: dict[str, Any]
    traits: dict[TraitKey, int]

    def picks(self, book: Rulebook) -> dict[str, Any]:
        """The same sheet, as a draft would hold it."""
        texts = ("name", "clan", "concept", "nature", "demeanor", "predator_type")
        picks = {name: self.details.get(name) for name in texts}
        if generation := self.details["generation"]:
            picks[field_of(GENERATION)] = book.characters.usual_generation - generation
        for key, dots in self.traits.items():
            if key[0] == supernatural.PASSION:
                picks["passion"] = key[1]
            elif key not in (HUMANITY, WILLPOWER, supernatural.POTENCY):
                picks[field_of(key)] = dots
        return {name: value for name, value in picks.items() if value}


def any_name(rng: Random) -> str:
    return f"{rng.choice(names.FIRST)} {rng.choice(names.LAST)}"


def deal(
    book: Rulebook,
    systems: tuple[str, ...],
    template: Template,
    rng: Random,
    *,
    clan: str = "",
    closed: frozenset[seats.Seat] = frozenset(),
) -> Dealt:
    if book.creation.powers:
        return _deal_luminary(Choices(book, {}, systems, for_staff=True), template, rng, clan)
    assert book.creation.backgrounds
    vampire = template.kind == "vampire"
    likely = [name for name in template.clans if name in book.clans] or list(book.clans)
    clan = (clan or rng.choice(likely or [""])) if vampire else ""
    choices = Choices(book, {"clan": clan}, systems, closed)
    room = min(choices.generation_most, sum(book.creation.backgrounds.dots), 3)
    spent = rng.randint(0, room) if vampire and not template.generation else 0
    generation = template.generation or book.characters.usual_generation - spent
    details = {
        "name": any_name(rng),
        "kind": template.kind,
        "clan": clan,
        "claimed_clan": clan,
        "generation": generation if vampire else None,
        "concept": template.summary or rng.choice(names.CONCEPTS),
        "nature": rng.choice(names.ARCHETYPES),
        "demeanor": rng.choice(names.ARCHETYPES),
        "predator_type": rng.choice(book.characters.predator_types or [""]) if vampire else "",
    }
    hand = _Hand(choices, template, generation if vampire else None, rng)
    return Dealt(details, hand.deal(on_generation=spent))


def _deal_luminary(choices: Choices, template: Template, rng: Random, kind: str) -> Dealt:
    """Transformed, if the template asks for that and the chronicle has a type to give her."""
    likely = [name for name in template.clans if name in choices.types] or choices.types
    kind = kind or (rng.choice(likely) if likely and template.kind == "vampire" else "")
    details = {
        "name": any_name(rng),
        "kind": "vampire" if kind else "mortal",
        "clan": kind,
        "generation": None,
        "concept": template.summary or rng.choice(names.LIVING_CONCEPTS),
    }
    traits = deal_traits(choices, template, None, rng)
    return Dealt(details, traits | (_powers(choices.book, template, kind, rng) if kind else {}))


def _powers(book: Rulebook, template: Template, kind: str, rng: Random) -> dict[TraitKey, int]:
    lore, powers = book.supernatural, book.creation.powers
    assert lore and powers
    basic, advanced = (
        rng.sample(
            supernatural.choices(book, kind, level), supernatural.to_choose(book, kind, level)
        )
        for level in supernatural.LEVELS
    )
    traits = supernatural.grant(book, kind, rng.choice(powers.passions), basic, advanced)
    traits[supernatural.POTENCY] = potency = template.potency or lore.potency
    unlearned = [
        key
        for name, its in lore.disciplines.items()
        if (key := (lore.groups[its.level], name)) not in traits
        and (its.level != "Elder" or potency > lore.potency)
    ]
    return traits | dict.fromkeys(rng.sample(unlearned, min(template.further, len(unlearned))), 1)


def deal_traits(
    choices: Choices, template: Template, generation: int | None, rng: Random
) -> dict[TraitKey, int]:
    """Just the traits, for someone whose clan and generation are settled."""
    return _Hand(choices, template, generation, rng).deal(on_generation=0)


@dataclass
class _Hand:
    choices: Choices
    template: Template
    generation: int | None
    rng: Random
    traits: dict[TraitKey, int] = field(default_factory=dict)

    def deal(self, *, on_generation: int) -> dict[TraitKey, int]:
        book, template = self.choices.book, self.template
        for step, allotment in book.creation.allotments.items():
            if isinstance(allotment, Written) and allotment.funds:
                continue
            for groups, given in self._shares(allotment):
                dots = given + (0 if step in UNSEASONED else template.extra)
                if step == "backgrounds":
                    dots -= on_generation
                if step == "disciplines" and template.disciplines is not None:
                    dots = template.disciplines
                self._spread(groups, dots, allotment)
        if template.extra >= 0:
            self._spend_freebies()
        virtues = {name: dots for (key, name), dots in self.traits.items() if key == "virtues"}
        for key in self.choices.derived_traits:
            rating = derived(book, key, virtues, self.generation)
            rating += max(template.extra, 0) // 2 if key == WILLPOWER else 0
            self.traits[key] = min(rating, cap(book, book.group[key[0]], self.generation) or rating)
        return {key: dots for key, dots in self.traits.items() if dots}

    def _groups(self, allotment: Allotment) -> list[Group]:
        groups = self.choices.groups(allotment.groups)
        if not isinstance(allotment, Written):
            return groups
        return [
            group.model_copy(update={"names": allotment.examples or group.names})
            for group in groups
        ]

    def _shares(self, allotment: Allotment) -> list[tuple[list[Group], int]]:
        groups = self._groups(allotment)
        for group in groups:
            for name in group.names:
                self.traits[group.key, name] = self.choices.start(group, name)
        if not allotment.ranked:
            return [(groups, sum(allotment.dots))]
        self.rng.shuffle(groups)
        groups.sort(key=lambda group: group.title not in self.template.favours)
        by_rank = zip(groups, sorted(allotment.dots, reverse=True), strict=False)
        return [([group], dots) for group, dots in by_rank]

    def _spend_freebies(self) -> None:
        rules = self.choices.book.creation
        left = rules.freebies
        wares = [
            rules.attributes,
            rules.abilities,
            rules.abilities,
            rules.backgrounds or rules.lore,
        ]
        while affordable := [each for each in wares if each and each.price and each.price <= left]:
            allotment = self.rng.choice(affordable)
            self._spread(self._groups(allotment), 1, allotment, bought=True)
            left -= allotment.price or 0

    def _spread(
        self, groups: list[Group], dots: int, allotment: Allotment, *, bought: bool = False
    ) -> None:
        # Anyone older than a new character has outgrown the limits of creation.
        seasoned = self.template.extra > 0
        limits = () if seasoned else (allotment.most, None if bought else allotment.most_given)
        most = min(filter(None, limits), default=None)
        if isinstance(allotment, Written) and all(group.style == "named" for group in groups):
            most = 1
        for _ in range(dots):
            room = [(group, name) for group in groups for name in self._with_room(group, most)]
            if not room:
                return
            group, name = self.rng.choices(room, [self._weight(*each) for each in room])[0]
            self.traits[group.key, name] += 1

    def _with_room(self, group: Group, most: int | None) -> list[str]:
        limit = cap(self.choices.book, group, self.generation) or 5
        held = {name: self.traits[group.key, name] for name in group.names}
        if group.cap_is_total and sum(held.values()) >= limit:
            return []
        if group.key == seats.GROUP:
            if seats.over_allowance(self.choices.book, self.traits, sum(held.values()) + 1):
                return []
            held = {name: n for name, n in held.items() if (name, n + 1) not in self.choices.closed}
        caps = self.choices.clan.caps
        # Only the old have had time to learn out of clan.
        any_name = group.key != "disciplines" or self.template.extra > 2
        return [
            name
            for name, dots in held.items()
            if dots < min(limit, most or limit, caps.get(name, limit))
            and (group.key, name) != GENERATION
            and (any_name or self.choices.in_clan(name))
        ]

    def _weight(self, group: Group, name: str) -> float:
        """Favoured traits are likelier, and in a long list dots gather where there are some."""
        favoured = name in self.template.favours
        held = self.traits[group.key, name]
        if group.key == "disciplines":
            return (6 if favoured else 3) if self.choices.in_clan(name) else 0.1 + held
        weight = (3 if len(group.names) < 5 else 8) if favoured else 1
        if group.style == "dots" and held and not group.start:
            weight += 2
        return weight / 4 if group.system else weight
