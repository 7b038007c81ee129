from collections.abc import Callable

from django.db.models import QuerySet

from chronicle.models import Chronicle, Feeding, System
from downtime.orders.models import StandingOrder
from downtime.orders.rules import Orders, usual
from sheets.models import Character

TERMS = ("followed", "level", "fief_id", "wilderness", "roams", "manner")


def night_follows_orders(chronicle: Chronicle) -> bool:
    """Where feeding is per game, nobody spends blood on waking, so nobody wakes hungry."""
    return System.HUNTING in chronicle.systems and chronicle.feeding == Feeding.NIGHTLY


def everyones_orders(chronicle: Chronicle) -> Callable[[int], Orders]:
    """Look up any character's orders by her id, for one query."""
    return _lookup(chronicle, StandingOrder.objects.filter(chronicle=chronicle))


def orders_of(chronicle: Chronicle, character: Character) -> Orders:
    return _lookup(chronicle, StandingOrder.objects.filter(character=character))(character.pk)


def _lookup(chronicle: Chronicle, rows: QuerySet[StandingOrder]) -> Callable[[int], Orders]:
    stored = rows.filter(given=True).values_list("character_id", *TERMS)
    given, otherwise = {who: Orders(*terms) for who, *terms in stored}, usual(chronicle.book)
    return lambda who: given.get(who, otherwise)
