"""One character's orders, and what they would do as things stand."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from chronicle.models import Chronicle
from chronicle.prepared import Rows
from chronicle.written import written_once
from downtime.hunting.reading import country_for
from downtime.hunting.rules import WILDERNESS, Plan, Way, capacity, ways
from downtime.hunting.weeks import herd_yield, wait
from downtime.night.reckoning import settled_in
from downtime.orders.reading import night_follows_orders, orders_of
from downtime.orders.rules import Orders, prowl
from downtime.town.models import Fief
from sheets.models import Character, State


class Prospect(NamedTuple):
    district: str
    plan: Plan


@dataclass(frozen=True)
class Summary:
    orders: Orders
    # Blank if she picked none, or it has been retired.
    ground: str
    # Why the night does not follow her orders at present, if it does not.
    resting: str


@dataclass(frozen=True)
class Outlook(Summary):
    capacity: int
    herd: int
    ways: list[Way]
    plan: Plan
    remarks: tuple[str, ...]
    waiting: str
    prospects: list[Prospect]
    # How many wakings until she is at her level, if waking costs anything.
    wakings: int | None


def summary(chronicle: Chronicle, character: Character) -> Summary:
    orders = orders_of(chronicle, character)
    fief = "".join(_standing_fief(chronicle.pk, orders.fief_id or 0))
    return Summary(
        orders, WILDERNESS if orders.wilderness else fief, _resting(chronicle, character)
    )


@written_once
def _standing_fief(chronicle_id: int, pk: int) -> Rows:
    return Fief.standing(chronicle_id).filter(pk=pk).values_list("name", flat=True)


@written_once
def _settled(chronicle_id: int, pk: int) -> Rows:
    return settled_in(chronicle_id).filter(pk=pk).values_list("pk")


def _resting(chronicle: Chronicle, character: Character) -> str:
    blood = chronicle.book.words.blood
    if not night_follows_orders(chronicle):
        return (
            f"Feeding in this chronicle is per game, so nights cost no {blood} and orders rest. "
            "They take effect if a storyteller makes feeding nightly."
        )
    if character.state != State.IN_PLAY:
        return f"{character} is {character.get_state_display().lower()}, so her orders rest."
    if not _settled(chronicle.pk, character.pk):
        unsettled = f"The night does not settle {character}"
        return f"{unsettled}, so she spends no {blood} and her orders rest."
    return ""


def outlook(chronicle: Chronicle, character: Character) -> Outlook:
    book, brief = chronicle.book, summary(chronicle, character)
    country = country_for(chronicle, [character])
    hunter, grounds = country.hunter(character), country.grounds(character.pk)
    orders, cost = brief.orders, book.night.waking_blood
    woken = replace(hunter, blood=min(max(hunter.blood - cost, 0), orders.level))
    plan, remarks = prowl(book, woken, orders, grounds)
    prospects = []
    for ground in grounds:
        only = replace(orders, fief_id=ground.fief_id, wilderness=not ground.fief_id, roams=False)
        district = country.fiefs[ground.fief_id].district.name if ground.fief_id else "Beyond town"
        prospects.append(Prospect(district, prowl(book, hunter, only, [ground])[0]))
    return Outlook(
        orders,
        brief.ground,
        brief.resting,
        capacity=capacity(book, hunter.sheet),
        herd=herd_yield(book, hunter.sheet),
        ways=[way for way in ways(book, hunter.type) if way.own],
        plan=plan,
        remarks=remarks,
        waiting=wait(book, hunter.week, chronicle.night) if hunter.week.fed else "",
        prospects=prospects,
        wakings=max(-((orders.level - hunter.blood) // cost), 1) if cost else None,
    )
