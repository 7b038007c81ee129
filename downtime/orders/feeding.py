"""Following everyone's standing orders as a night opens, in a fixed number of queries."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial

from chronicle.dice.source import Dice
from chronicle.journal.writing import OpenEntry
from chronicle.models import Chronicle
from downtime.hunting.outing import Outing
from downtime.hunting.reading import Country, country_for
from downtime.night.rules import Waking
from downtime.orders.meals import Meal
from downtime.orders.reading import everyones_orders, night_follows_orders
from downtime.orders.rules import Errand, Orders, follow, hungriest_first
from sheets.models import Character


@dataclass(frozen=True, slots=True)
class Hungry:
    character: Character
    waking: Waking
    orders: Orders


def who_wakes_hungry(
    chronicle: Chronicle, wakings: Iterable[tuple[Character, Waking | None]]
) -> list[Hungry]:
    woken = [(character, waking) for character, waking in wakings if waking]
    due = orders_due(chronicle, {character.pk: waking for character, waking in woken})
    return [Hungry(her, waking, due[her.pk]) for her, waking in woken if her.pk in due]


def orders_due(chronicle: Chronicle, wakings: Mapping[int, Waking | None]) -> dict[int, Orders]:
    """By id, the orders of those who wake hungry."""
    awake = {who: waking.blood for who, waking in wakings.items() if waking and not waking.torpor}
    if not (awake and night_follows_orders(chronicle)):
        return {}
    orders = everyones_orders(chronicle)
    return {who: hers for who, blood in awake.items() if (hers := orders(who)).are_due(blood)}


def foresee(chronicle: Chronicle, hungry: list[Hungry]) -> dict[int, Meal]:
    """What the next turn will do. A miss crowds ground as a kill does, so no dice can alter it."""
    if not hungry:
        return {}
    night, meals = chronicle.night + timedelta(days=1), {}
    country = country_for(chronicle, [each.character for each in hungry], night=night)
    for each, errand in _errands(country, hungry):
        if errand.plan:
            country.count_hunt(each.character.pk, errand.plan.ground.fief_id, night, 0, 0)
        meals[each.character.pk] = _meal(each.orders, errand)
    return meals


def feed(entry: OpenEntry, hungry: list[Hungry], dice: Dice) -> dict[int, Meal]:
    """The entry has opened the new night, and these have paid for waking."""
    if not hungry:
        return {}
    country = country_for(entry.chronicle, [each.character for each in hungry])
    outing, meals = Outing(entry, country, by_order=True), {}
    for each, errand in _errands(country, hungry):
        if errand.herd:
            outing.herd(each.character)
        if errand.plan:
            outing.hunt(each.character, errand.plan, dice(errand.plan.count), errand.remarks)
        meals[each.character.pk] = _meal(each.orders, errand)
    outing.keep()
    for hunt in outing.hunts:
        meals[hunt.character_id] = replace(
            meals[hunt.character_id],
            hunt_id=hunt.pk,
            outcome=hunt.outcome,
            take=hunt.take,
            willpower=hunt.willpower,
        )
    return meals


def _errands(country: Country, hungry: list[Hungry]) -> Iterator[tuple[Hungry, Errand]]:
    """One at a time, so that each is planned on ground that the last has crowded."""
    by_id, book = {each.character.pk: each for each in hungry}, country.chronicle.book
    blood = {who: each.waking.blood for who, each in by_id.items()}
    for who in hungriest_first(blood, country.night):
        each = by_id[who]
        hunter = country.hunter(each.character)
        sheet = replace(hunter.sheet, wounds=each.waking.wounds)
        hunter = replace(hunter, sheet=sheet, blood=each.waking.blood)
        yield each, follow(book, country.night, hunter, each.orders, partial(country.grounds, who))


def _meal(orders: Orders, errand: Errand) -> Meal:
    if not (plan := errand.plan):
        return Meal(errand.herd, obstacle=errand.obstacle)
    ground = plan.ground
    chosen = not orders.picked or ground.fief_id != orders.fief_id
    return Meal(errand.herd, ground.name, plan.count, plan.target, ground.poaching, chosen)
