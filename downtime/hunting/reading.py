"""Everything that bears on a hunt, for any number of hunters in the same few queries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

from django.db.models import QuerySet

from chronicle.figures import Part
from chronicle.models import Chronicle
from downtime.ground.reading import Standings, standings
from downtime.holdings.models import Holding
from downtime.holdings.rules import Tier
from downtime.hunting.models import ExtraHunt, HerdTake, Hunt, Supply
from downtime.hunting.rules import Ground, Hunter, wilderness
from downtime.hunting.weeks import Week, week_of
from downtime.town.models import Fief
from sheets.characters.reading import sheet_of
from sheets.characters.rules import TraitKey
from sheets.models import Character, Trait


def standing_hunts(chronicle_id: int) -> QuerySet[Hunt]:
    return Hunt.objects.filter(chronicle_id=chronicle_id).exclude(outcome="")


def open_complications(chronicle_id: int) -> QuerySet[Hunt]:
    return standing_hunts(chronicle_id).filter(complication=True, word="")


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
    # Who has hunted each fief this week. The wilderness is None.
    hunted: dict[int | None, set[int]]

    def hunter(self, character: Character) -> Hunter:
        """With her blood, Willpower and wounds as the row has them now."""
        return Hunter(
            sheet_of(character, self.traits[character.pk]),
            character.predator_type,
            character.blood,
            character.willpower,
            character.pk in self.interrupted,
            self.weeks[character.pk],
        )

    def ground(self, character_id: int, fief_id: int | None) -> Ground:
        """`fief_id` is one of `fiefs`, or None for the wilderness."""
        others = len(self.hunted[fief_id]) - (character_id in self.hunted[fief_id])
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
    fiefs = Fief.standing(chronicle.pk).select_related("district").order_by("district_id", "pk")
    supplies = Supply.objects.filter(chronicle=chronicle, interrupted=True)
    country = Country(
        chronicle,
        night,
        {fief.pk: fief for fief in fiefs},
        standings(chronicle, characters),
        _traits(ids),
        _cards(ids) if chronicle.has_holdings else {},
        set(supplies.values_list("character_id", flat=True)),
        defaultdict(Week),
        defaultdict(set),
    )
    this_week = {"chronicle": chronicle, "night__range": (week_of(chronicle.book, night), night)}
    hunts = standing_hunts(chronicle.pk).filter(**this_week)
    for row in hunts.values_list("character_id", "fief_id", "night", "successes", "willpower"):
        country.count_hunt(*row)
    for who, blood in HerdTake.objects.filter(**this_week).values_list("character_id", "blood"):
        country.count_herd(who, blood)
    grants = ExtraHunt.objects.filter(stands=True, **this_week)
    for who, given in grants.values_list("character_id", "night"):
        week = country.weeks[who]
        tonight = week.granted_tonight + (given == night)
        country.weeks[who] = replace(week, granted=week.granted + 1, granted_tonight=tonight)
    return country


def _traits(ids: list[int]) -> dict[int, dict[TraitKey, int]]:
    found: dict[int, dict[TraitKey, int]] = defaultdict(dict)
    rows = Trait.objects.filter(character_id__in=ids, rating__gt=0)
    for who, group, name, dots in rows.values_list("character_id", "group", "name", "rating"):
        found[who][group, name] = dots
    return found


def _cards(ids: list[int]) -> dict[tuple[int, int], list[Part]]:
    found = defaultdict(list)
    held = Holding.objects.filter(character_id__in=ids, tier__gt=0, site__retired=False)
    rows = (
        held.exclude(site__hunting=0)
        .order_by("site__name")
        .values_list(
            *("character_id", "tier", "site__holder_id", "site__fief_id"),
            *("site__name", "site__hunting", "site__hunting_tier"),
        )
    )
    for who, open_tier, holder_id, fief_id, name, change, needed in rows:
        tier = Tier.UNCONTESTED if holder_id == who else Tier(open_tier)
        if tier >= needed:
            found[who, fief_id].append(Part(f"{name}, {tier.label}", change))
    return found
