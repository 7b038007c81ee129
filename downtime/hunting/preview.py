"""One hunter's screen: the plan that she has chosen, and what each other choice would make it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import NamedTuple
from urllib.parse import urlencode

from django.http import QueryDict

from chronicle.figures import counted
from chronicle.rulebooks.chapters.hunting import Predator
from downtime.hunting import rules, weeks
from downtime.hunting.forms import boosts_in
from downtime.hunting.reading import Country, type_of
from downtime.hunting.rules import DICE, EASE, WILD, Boost, Ground, Plan, Take, Way
from downtime.rounds.reading import idle
from sheets.models import Character


@dataclass(frozen=True)
class Option:
    """A link that changes one choice and keeps the others."""

    id: str
    label: str
    detail: str
    query: str
    plan: Plan
    blood: Fraction
    chosen: bool


class Quarter(NamedTuple):
    name: str
    options: list[Option]
    # Her best chance there without poaching, if she has one.
    best: Fraction | None
    chosen: bool


class Haul(NamedTuple):
    successes: str
    chance: Fraction
    blood: int


def key_of(ground: Ground) -> str:
    return str(ground.fief_id or WILD)


class Preview:
    """Whatever the address asks for that she cannot have falls back to the plain choice."""

    def __init__(self, country: Country, character: Character, asked: QueryDict) -> None:
        self.country, self.character, self.book = country, character, country.chronicle.book
        settled = type_of(self.book, character)
        self.choosing = not settled
        self._takes: dict[tuple[Way, int, int], int] = {}
        self._likely: dict[tuple[Way, int, int, int], Fraction] = {}
        offered = self.book.characters.predator_types
        wanted = asked.get("type", "")
        name = settled or (wanted if wanted in offered else "")
        self.hunter = replace(country.hunter(character), type=name)
        ways = rules.ways(self.book, name)
        self.way = next((way for way in ways if way.key == asked.get("way")), ways[0])
        self.boosts = self._fitting(boosts_in(asked), self.way)
        self.grounds = country.grounds(character.pk)
        named = [each for each in self.grounds if key_of(each) == asked.get("ground")]
        self.ground = named[0] if named else self._best(self.hunter, self.way)
        self.plan = rules.plan_hunt(self.book, self.hunter, self.ground, self.way, self.boosts)

    @cached_property
    def obstacle(self) -> str:
        wait = weeks.wait(self.book, self.hunter.week, self.country.night)
        return idle(self.character) or wait or self.plan.obstacle

    @cached_property
    def fields(self) -> dict[str, str]:
        return {
            "type": self.hunter.type if self.choosing else "",
            "ground": key_of(self.ground),
            "way": self.way.key,
            "boosts": _keys(self.boosts),
        }

    @cached_property
    def pool(self) -> str:
        return _pool(rules.predator(self.book, self.hunter.type))

    @property
    def unlisted(self) -> bool:
        expected = self.book.has.predator_type and bool(self.hunter.type)
        return expected and not rules.row_for(self.book, self.hunter.type)

    @cached_property
    def types(self) -> list[Option]:
        found = []
        for place, name in enumerate(self.book.characters.predator_types if self.choosing else ()):
            hunter, own = replace(self.hunter, type=name), rules.ways(self.book, name)
            plan = rules.plan_hunt(self.book, hunter, self._best(hunter, own[0]))
            how = " or ".join(way.label.lower() for way in own if way.own)
            detail = f"{_pool(rules.predator(self.book, name))}, {how}"
            change = {"type": name, "ground": "", "way": "", "boosts": ""}
            chosen = name == self.hunter.type
            found.append(self._option(f"type-{place}", name, detail, plan, chosen, change))
        return found

    @cached_property
    def ways(self) -> list[Option]:
        found = []
        unrewarded = "Another manner"
        if self.book.hunting.willpower:
            unrewarded = f"No {self.book.words.willpower}"
        for way in rules.ways(self.book, self.hunter.type):
            boosts = self._fitting(self.boosts, way)
            plan = rules.plan_hunt(self.book, self.hunter, self.ground, way, boosts)
            whose = "Her own manner" if way.own else unrewarded
            detail = f"{whose} · {way.blood} blood"
            change = {"way": way.key, "boosts": _keys(boosts)}
            chosen = way == self.way
            found.append(self._option(f"way-{way.key}", way.label, detail, plan, chosen, change))
        return found

    @cached_property
    def places(self) -> list[Option]:
        """Every fief, then the wilderness."""
        return [
            self._option(
                f"ground-{key_of(plan.ground)}",
                plan.ground.name,
                self._about(plan.ground),
                plan,
                plan.ground is self.ground,
                {"ground": key_of(plan.ground)},
            )
            for plan in rules.plan_hunts(
                self.book, self.hunter, self.grounds, self.way, self.boosts
            )
        ]

    @property
    def districts(self) -> list[Quarter]:
        found = []
        paired = zip(self.country.fiefs.values(), self.places[:-1], strict=True)
        for district, within in groupby(paired, lambda pair: pair[0].district):
            options = [option for _, option in within]
            lawful = [each.plan for each in options if not each.plan.ground.poaching]
            best = max((plan.chance for plan in lawful), default=None)
            found.append(Quarter(district.name, options, best, any(o.chosen for o in options)))
        return found

    @cached_property
    def spending(self) -> list[Option]:
        usable, costly = rules.costly_for(self.book, self.hunter.sheet, self.way), self.book.hunting
        if not usable:
            return []
        found = [
            self._spend("spend-none", f"No {self.book.words.blood}", "", (), chosen=not self.boosts)
        ]
        for place, each in enumerate(usable):
            gains = {
                DICE: f"+{counted(each.amount, 'die', 'dice')}",
                EASE: f"−{costly.costly_difficulty} difficulty",
            }
            others = [boost for boost in self.boosts if boost.discipline != each.label]
            for buys, gain in gains.items():
                boost = Boost(each.label, buys)
                chosen = boost in self.boosts
                # Pressing a chosen one again drops it, where she may have several.
                several = chosen and costly.costly_most > 1
                boosts = others if several else [*others, boost][-costly.costly_most :]
                label, price = (
                    f"{each.label}: {gain}",
                    f"For {costly.costly_blood} {self.book.words.blood}",
                )
                found.append(self._spend(f"{buys}-{place}", label, price, boosts, chosen=chosen))
        return found

    @cached_property
    def least(self) -> Take:
        return rules.take(self.book, self.hunter, self.plan, 1)

    @property
    def hauls(self) -> list[Haul]:
        """The take for each number of successes, until more would make no difference."""
        chances = self.plan.odds
        takes = [self._take(self.plan, n) for n in range(1, self.plan.count + 1)]
        found: list[Haul] = []
        for successes, blood in enumerate(takes, 1):
            if blood == takes[-1] and successes < len(takes):
                return [*found, Haul(f"{successes} or more", chances.at_least(successes), blood)]
            found.append(Haul(str(successes), chances.exactly[successes - 1], blood))
        return found

    def _take(self, plan: Plan, successes: int) -> int:
        """The ground has no say in it, so the many plans of one page share a few takes."""
        key = (plan.way, plan.cost, successes)
        if key not in self._takes:
            self._takes[key] = rules.take(self.book, self.hunter, plan, successes).blood
        return self._takes[key]

    def _spend(
        self, id: str, label: str, detail: str, boosts: Sequence[Boost], *, chosen: bool
    ) -> Option:
        plan = rules.plan_hunt(self.book, self.hunter, self.ground, self.way, boosts)
        option = self._option(id, label, detail, plan, chosen, {"boosts": _keys(boosts)})
        return replace(option, plan=self.plan) if chosen else option

    def _option(
        self, id: str, label: str, detail: str, plan: Plan, chosen: bool, change: dict[str, str]
    ) -> Option:
        fields = {"as": str(self.character.pk), **self.fields, **change}
        query = urlencode({name: value for name, value in fields.items() if value})
        key = (plan.way, plan.cost, plan.count, plan.target)
        if key not in self._likely:
            gains = (p * self._take(plan, n) for n, p in enumerate(plan.odds.exactly, 1))
            self._likely[key] = sum(gains, Fraction(-plan.cost))
        return Option(id, label, detail, f"?{query}", plan, self._likely[key], chosen)

    def _fitting(self, boosts: Sequence[Boost], way: Way) -> tuple[Boost, ...]:
        usable = {each.label for each in rules.costly_for(self.book, self.hunter.sheet, way)}
        once = {boost.discipline: boost for boost in boosts if boost.discipline in usable}
        return tuple(once.values())[: self.book.hunting.costly_most]

    def _best(self, hunter: rules.Hunter, way: Way) -> Ground:
        """The easiest ground on which she would give no offence.

        Hunters are spread among equal fiefs. On one, each would raise the next one's difficulty
        while she was reading it, and so have her roll refused.
        """
        welcome = [each for each in self.grounds if not (each.poaching or each.warnings)]
        targets = [plan.target for plan in rules.plan_hunts(self.book, hunter, welcome, way)]
        lowest = min(targets)
        easiest = [each for each, target in zip(welcome, targets, strict=True) if target == lowest]
        equals = [each for each in easiest if each.fief_id] or easiest
        return equals[self.character.pk % len(equals)]

    def _about(self, ground: Ground) -> str:
        wants_crowds = rules.predator(self.book, self.hunter.type).needs == "crowds"
        said = (
            f"Base {ground.difficulty}",
            f"Domain {ground.domain}" * bool(ground.domain),
            "her fief" * ground.held,
            counted(len(ground.cards), "card") * bool(ground.cards),
            f"{counted(ground.others, 'other')} this week" * bool(ground.others),
            "no crowds" * (wants_crowds and not ground.crowds),
        )
        return " · ".join(filter(None, said))


def _pool(row: Predator) -> str:
    return f"{row.attribute} + {row.ability}"


def _keys(boosts: Sequence[Boost]) -> str:
    return "|".join(boost.key for boost in boosts)
