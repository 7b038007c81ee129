"""Hunters left to their standing orders, night after night, on the pure rules."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cache, partial
from itertools import cycle, islice
from random import Random

from chronicle.dice.rules import read
from chronicle.dice.source import Dice
from chronicle.rulebooks.schema import Rulebook
from downtime.hunting.rules import Ground, Hunter, capacity, take, wilderness
from downtime.hunting.weeks import Week, week_of
from downtime.night.rules import wake
from downtime.orders.rules import Orders, follow, hungriest_first, usual
from downtime.town.plan import penance
from sheets.characters.rules import WILLPOWER, Sheet, TraitKey

HUNTERS, NIGHTS, FIRST_NIGHT = 60, 90, date(1994, 3, 1)
# An Attribute and an Ability, by turns. Nine types and five builds meet in every pairing.
ORDINARY = ((2, 1), (2, 2), (3, 1), (3, 2), (3, 3))


@dataclass
class Vampire:
    hunter: Hunter
    orders: Orders
    wounded: bool = False
    torpid: bool = False


@dataclass
class Season:
    cast: dict[int, Vampire]
    difficulties: list[int] = field(default_factory=list)
    misses: int = 0

    @property
    def wounded(self) -> int:
        return sum(each.wounded for each in self.cast.values())

    @property
    def torpid(self) -> int:
        return sum(each.torpid for each in self.cast.values())


def fiefs_of_penance() -> list[Ground]:
    plans = [fief for district in penance().districts for fief in district.fiefs]
    return [
        Ground(plan.name, plan.hunting_difficulty, number, crowds=plan.crowds)
        for number, plan in enumerate(plans, 1)
    ]


def hunters(book: Rulebook, builds: Sequence[tuple[int, int]] = ORDINARY) -> Iterator[Hunter]:
    """Of the usual generation and full of blood, with no Discipline, Herd, merit or holding."""

    def key(name: str) -> TraitKey:
        return next((group.key, name) for group in book.groups if name in group.names)

    pairs = zip(cycle(book.hunting.types.items()), cycle(builds), strict=False)
    for (name, row), (attribute, ability) in islice(pairs, HUNTERS):
        traits = {key(row.attribute): attribute, key(row.ability): ability, WILLPOWER: 5}
        sheet = Sheet(traits, generation=book.characters.usual_generation)
        yield Hunter(sheet, name, capacity(book, sheet), 5)


Habit = Callable[[Orders, Sequence[Ground], Random], Orders]


def never_picks(orders: Orders, fiefs: Sequence[Ground], rng: Random) -> Orders:
    return orders


def picks_any_fief(orders: Orders, fiefs: Sequence[Ground], rng: Random) -> Orders:
    return replace(orders, fief_id=rng.choice(fiefs).fief_id)


def picks_an_easy_fief(orders: Orders, fiefs: Sequence[Ground], rng: Random) -> Orders:
    return picks_any_fief(orders, sorted(fiefs, key=lambda fief: fief.difficulty)[:7], rng)


def dice_of(rng: Random) -> Dice:
    return lambda count: rng.choices(range(1, 11), k=count)


def simulate(
    book: Rulebook,
    seed: int,
    habit: Habit = never_picks,
    builds: Sequence[tuple[int, int]] = ORDINARY,
) -> Season:
    fiefs, rng = fiefs_of_penance(), Random(seed)
    cast = [Vampire(each, habit(usual(book), fiefs, rng)) for each in hunters(book, builds)]
    return live(book, dict(enumerate(cast, 1)), fiefs, dice_of(rng))


def live(
    book: Rulebook,
    cast: dict[int, Vampire],
    fiefs: Sequence[Ground],
    dice: Dice,
    nights: int = NIGHTS,
) -> Season:
    """Nobody heals, hunts by hand or spends blood on anything but waking."""
    season = Season(cast)
    hunted: dict[int | None, set[int]] = defaultdict(set)
    everywhere = [*fiefs, wilderness(book)]

    @cache
    def crowded(place: int, others: int) -> Ground:
        return replace(everywhere[place], others=others)

    def grounds(who: int) -> list[Ground]:
        crowds = (hunted[each.fief_id] for each in everywhere)
        return [crowded(place, len(been) - (who in been)) for place, been in enumerate(crowds)]

    for night in (FIRST_NIGHT + timedelta(days=n + 1) for n in range(nights)):
        if new_week := week_of(book, night) == night:
            hunted.clear()
        for each in cast.values():
            if not each.torpid:
                _wake(book, each, new_week=new_week)
        hungry = {
            who: each.hunter.blood
            for who, each in cast.items()
            if not each.torpid and each.orders.are_due(each.hunter.blood)
        }
        for who in hungriest_first(hungry, night):
            her = cast[who]
            errand = follow(book, night, her.hunter, her.orders, partial(grounds, who))
            her.hunter = _fed(her.hunter, errand.herd, herd_taken=errand.herd)
            if plan := errand.plan:
                successes = read(dice(plan.count), plan.target).successes
                blood = take(book, her.hunter, plan, successes).blood
                her.hunter = _fed(her.hunter, blood, **{"fed" if successes else "missed": 1})
                hunted[plan.ground.fief_id].add(who)
                season.difficulties.append(plan.target)
                season.misses += not successes
    return season


def _wake(book: Rulebook, vampire: Vampire, *, new_week: bool) -> None:
    hunter = vampire.hunter
    waking = wake(book, hunter.blood, hunter.sheet.wounds)
    sheet = replace(hunter.sheet, wounds=waking.wounds) if waking.starved else hunter.sheet
    week = Week() if new_week else hunter.week
    vampire.hunter = replace(hunter, sheet=sheet, blood=waking.blood, week=week)
    vampire.wounded |= waking.starved
    vampire.torpid = waking.torpor


def _fed(hunter: Hunter, blood: int, **more: int) -> Hunter:
    counts = {name: getattr(hunter.week, name) + added for name, added in more.items()}
    return replace(hunter, blood=hunter.blood + blood, week=replace(hunter.week, **counts))
