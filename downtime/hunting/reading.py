"""Everything that bears on a hunt, for any number of hunters in the same few queries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

from django.db.models import QuerySet

from chronicle.figures import Part
from chronicle.models import Chronicle
from chronicle.rulebooks.schema import Rulebook
from downtime.ground.reading import Standings, standings
from downtime.holdings.rules import Tier
from downtime.hunting import queries
from downtime.hunting.models import Hunt
from downtime.hunting.rules import Ground, Hunter, wilderness
from downtime.hunting.weeks import Week, week_of
from downtime.town.models import Fief
from sheets.characters.reading import sheet_of
from sheets.characters.rules import TraitKey
from sheets.models import Character


def standing_hunts(chronicle_id: int) -> QuerySet[Hunt]:
    return Hunt.objects.filter(chronicle_id=chronicle_id).exclude(outcome="")


def open_complications(chronicle_id: int) -> QuerySet[Hunt]:
    return standing_hunts(chronicle_id).filter(complication=True, word="")


def type_of(book: Rulebook, character: Character) -> str:
    """What decides how she hunts: her predator type, or without those, what she is."""
    if book.has.predator_type:
        return character.predator_type
    return character.clan or book.words.put("Vampire")


@dataclass
class Country:
    """The hunting grounds on one night, and how some characters stand on them. Makes no query."""

    chronicle: Chronicle
    night: date
    fiefs: dict[int, Fief]
    standings: Standings
    traits: dict[int, dict[TraitKey, int]]
    cards: dict[tuple[int, int], list[Part]]
    interrupted: set[int]
    weeks: dict[int, Week]
    # Which of these characters have hunted each fief this week. The wilderness is None.
    hunted: dict[int | None, set[int]]
    # How many other characters have.
    strangers: dict[int | None, int] = field(default_factory=dict)
    _grounds: dict[tuple[int | None, int, int | None, bool], Ground] = field(default_factory=dict)

    def hunter(self, character: Character) -> Hunter:
        """With her blood, Willpower and wounds as the row has them now."""
        return Hunter(
            sheet_of(character, self.traits[character.pk]),
            type_of(self.chronicle.book, character),
            character.blood,
            character.willpower,
            character.pk in self.interrupted,
            self.weeks[character.pk],
        )

    def ground(self, character_id: int, fief_id: int | None) -> Ground:
        """`fief_id` is one of `fiefs`, or None for the wilderness."""
        hunted = self.hunted[fief_id]
        others = self.strangers.get(fief_id, 0) + len(hunted) - (character_id in hunted)
        # A fief is the same to all who have no tie to it, and a night asks about it for each.
        whose = character_id if (character_id, fief_id) in self._ties else None
        key = (fief_id, others, whose, self.standings.characters[character_id].acknowledged)
        if key not in self._grounds:
            self._grounds[key] = self._ground(character_id, fief_id, others)
        return self._grounds[key]

    @cached_property
    def _ties(self) -> set[tuple[int | None, int | None]]:
        holders = {(fief.holder_id, pk) for pk, fief in self.fiefs.items()}
        return {*holders, *self.cards, *self.standings.ties}

    def _ground(self, character_id: int, fief_id: int | None, others: int) -> Ground:
        if fief_id is None:
            return wilderness(self.chronicle.book, others)
        fief, her = self.fiefs[fief_id], self.standings.at(character_id, fief_id)
        return Ground(
            fief.name,
            fief.hunting_difficulty,
            fief_id,
            crowds=fief.crowds,
            others=others,
            domain=her.domain,
            held=self.chronicle.has_holdings and fief.holder_id == character_id,
            cards=tuple(self.cards.get((character_id, fief_id), ())),
            poaching=her.poaching,
            warnings=her.warnings,
        )

    def grounds(self, character_id: int) -> list[Ground]:
        return [self.ground(character_id, fief_id) for fief_id in (*self.fiefs, None)]

    def count_hunt(
        self, character_id: int, fief_id: int | None, night: date, successes: int, willpower: int
    ) -> None:
        """Let a hunt use her week, and crowd the ground for whoever comes next."""
        week, tonight = self.weeks[character_id], night == self.night
        self.hunted[fief_id].add(character_id)
        self.weeks[character_id] = replace(
            week,
            fed=week.fed + bool(successes),
            missed=week.missed + (not successes),
            missed_tonight=week.missed_tonight + (tonight and not successes),
            heartened=week.heartened or (tonight and willpower > 0),
        )

    def count_herd(self, character_id: int, blood: int) -> None:
        week = self.weeks[character_id]
        self.weeks[character_id] = replace(week, herd_taken=week.herd_taken + blood)


def country_for(
    chronicle: Chronicle, characters: Iterable[Character], *, night: date | None = None
) -> Country:
    """`night` is the chronicle's, unless a preview asks about another."""
    characters, night = list(characters), night or chronicle.night
    ids = [each.pk for each in characters]
    country = Country(
        chronicle,
        night,
        {fief.pk: fief for fief in queries.fiefs(chronicle.pk)},
        standings(chronicle, characters),
        _traits(ids),
        _cards(ids) if chronicle.has_holdings else {},
        set(queries.interrupted(chronicle.pk)),
        defaultdict(Week),
        defaultdict(set),
    )
    week = (chronicle.pk, week_of(chronicle.book, night), night)
    for row in queries.hunts(*week, ids):
        country.count_hunt(*row)
    for fief_id, hunters in queries.hunters(*week):
        country.strangers[fief_id] = hunters - len(country.hunted[fief_id])
    for who, blood in queries.herd_takes(*week, ids):
        country.count_herd(who, blood)
    for who, given in queries.grants(*week, ids):
        hers = country.weeks[who]
        tonight = hers.granted_tonight + (given == night)
        country.weeks[who] = replace(hers, granted=hers.granted + 1, granted_tonight=tonight)
    return country


def _traits(ids: list[int]) -> dict[int, dict[TraitKey, int]]:
    found: dict[int, dict[TraitKey, int]] = defaultdict(dict)
    for who, group, name, dots in queries.traits(ids):
        found[who][group, name] = dots
    return found


def _cards(ids: list[int]) -> dict[tuple[int, int], list[Part]]:
    found = defaultdict(list)
    for who, open_tier, holder_id, fief_id, name, change, needed in queries.cards(ids):
        tier = Tier.UNCONTESTED if holder_id == who else Tier(open_tier)
        if tier >= needed:
            found[who, fief_id].append(Part(f"{name}, {tier.label}", change))
    return found
