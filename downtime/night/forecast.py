"""The storyteller's preview of a turn: its sum for everyone, and whole cards for a page of them."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from chronicle.figures import total
from chronicle.models import Member
from chronicle.prepared import Rows
from chronicle.written import written_once
from downtime.night.cards import HURT, Card
from downtime.night.means import EveryonesMeans
from downtime.night.reckoning import NEEDED, Turn, settled_in, with_meals
from downtime.night.rules import paid_and_charged
from downtime.orders.feeding import Hungry, foresee, orders_due
from downtime.orders.rules import hungriest_first
from sheets.models import Character


class Wounded(NamedTuple):
    character_id: int
    name: str
    falls: bool


class Forecast:
    """It tells of no character whom this storyteller is shut out of."""

    def __init__(self, storyteller: Member, skip_to: date | None = None) -> None:
        self.chronicle = chronicle = storyteller.chronicle
        self.turn = Turn(chronicle, skip_to)
        everyone, shut = _everyone(chronicle.pk), set(storyteller.shut_out_of)
        # Most of a cast are alike in body, and likewise in means, so each sort is worked out once.
        rise = cache(self.turn.rise)
        risings = {row[0]: rise(*row[3:]) for row in everyone}
        self._orders = orders_due(chronicle, {who: each.waking for who, each in risings.items()})
        blood = {who: risings[who].blood for who in self._orders}
        self._feeding = hungriest_first(blood, chronicle.night + timedelta(days=1))
        hers = [row for row in everyone if row[0] not in shut]
        self._names: dict[int, str] = {row[0]: row[1] for row in hers}
        self.hungry = [who for who in self._feeding if who not in shut]
        self.wounded = [
            Wounded(who, name, risings[who].word == "fell")
            for who, name in self._names.items()
            if risings[who].word in HURT
        ]
        self.totals = {"cards": len(hers), "hungry": len(self.hungry), "hurt": len(self.wounded)}
        # Names, and what each purse would hold.
        self.in_arrears: list[tuple[str, int]] = []
        if self.turn.means:
            self._settle({row[0]: row[2] for row in hers}, self.turn.means)

    def _settle(self, purses: dict[int, int], means: EveryonesMeans) -> None:
        amounts, owing = list[int](), dict[int, int]()
        for alike, ids in means.sorts(purses):
            parts = self.turn.takings(alike)
            amounts += (part.amount * len(ids) for part in parts)
            net = total(parts)
            owing |= {who: after for who in ids if (after := purses[who] + net) < 0}
        self.totals |= paid_and_charged(amounts)
        self.in_arrears = [(name, owing[who]) for who, name in self._names.items() if who in owing]

    def in_order(self, named: str = "") -> list[int]:
        """The hungry in the order that they feed, then the others by name."""
        ids = self.hungry + [who for who in self._names if who not in self._orders]
        wanted = named.casefold()
        return [who for who in ids if wanted in self._names[who].casefold()] if wanted else ids

    def cards(self, ids: Sequence[int]) -> list[Card]:
        """A hunt is crowded only by those before it, so nobody's is planned after the last here."""
        shown = set(ids)
        last = max((place for place, who in enumerate(self._feeding, 1) if who in shown), default=0)
        feeding = self._feeding[:last]
        found = {each.pk: self.turn.reckon(each) for each in _characters([*ids, *feeding])}
        hungry = [
            Hungry(each.character, each.waking, self._orders[who])
            for who in feeding
            if (each := found.get(who)) and each.waking
        ]
        meals = foresee(self.chronicle, hungry)
        return [
            each.card for each in with_meals([found[who] for who in ids if who in found], meals)
        ]


@written_once
def _everyone(chronicle_id: int) -> Rows:
    body = ("state", "kind", "blood", "bashing", "lethal", "aggravated")
    return settled_in(chronicle_id).values_list("pk", "name", "purse", *body)


@written_once
def _characters(ids: list[int]) -> Rows:
    return Character.objects.filter(pk__in=ids).only(*NEEDED)
