from collections.abc import Callable
from typing import Any

from chronicle.models import Chronicle, Feeding, System
from chronicle.prepared import Rows
from chronicle.written import written_once
from downtime.orders.models import StandingOrder
from downtime.orders.rules import Orders, usual
from sheets.models import Character

TERMS = ("followed", "level", "fief_id", "wilderness", "roams", "manner")


def night_follows_orders(chronicle: Chronicle) -> bool:
    """Where feeding is per game, nobody spends blood on waking, so nobody wakes hungry."""
    return System.HUNTING in chronicle.systems and chronicle.feeding == Feeding.NIGHTLY


def everyones_orders(chronicle: Chronicle) -> Callable[[int], Orders]:
    """Look up any character's orders by her id, for one query."""
    return _lookup(chronicle, _given(chronicle.pk))


def orders_of(chronicle: Chronicle, character: Character) -> Orders:
    return _lookup(chronicle, _given_for(character.pk))(character.pk)


@written_once
def _given(chronicle_id: int) -> Rows:
    given = StandingOrder.objects.filter(chronicle_id=chronicle_id, given=True)
    return given.values_list("character_id", *TERMS)


@written_once
def _given_for(character_id: int) -> Rows:
    given = StandingOrder.objects.filter(character_id=character_id, given=True)
    return given.values_list("character_id", *TERMS)


def _lookup(chronicle: Chronicle, stored: list[Any]) -> Callable[[int], Orders]:
    given, otherwise = {who: Orders(*terms) for who, *terms in stored}, usual(chronicle.book)
    return lambda who: given.get(who, otherwise)
