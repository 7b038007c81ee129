"""Who has hunted where, and who is running low, in the same queries for any cast."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Window

from chronicle.models import Chronicle, Member
from chronicle.prepared import Rows
from chronicle.written import written_once
from downtime.hunting import queries
from downtime.hunting.models import Hunt
from downtime.hunting.reading import country_for, standing_hunts
from downtime.hunting.rules import WILD, WILDERNESS, crowding
from downtime.hunting.weeks import herd_left, next_week, wait, week_of
from downtime.night.reckoning import NEEDED, settled_in
from downtime.night.rules import Waking, wake
from downtime.orders.reading import everyones_orders, night_follows_orders
from downtime.orders.rules import prowl
from downtime.town.models import Fief
from sheets.models import Character, Creature, State

LOWEST = 12


class Span(NamedTuple):
    first: date
    last: date


@dataclass(frozen=True)
class Pressure:
    """The hunts on a fief, or without one in the wilderness."""

    fief: Fief | None
    hunts: int = 0
    hunters: int = 0
    missed: int = 0
    poached: int = 0
    # What the next hunter would add to her difficulty tonight.
    crowding: int = 0

    @property
    def name(self) -> str:
        return self.fief.name if self.fief else WILDERNESS

    @property
    def key(self) -> str:
        return str(self.fief.pk) if self.fief else WILD


class Low(NamedTuple):
    character: Character
    words: str
    # Whether she will starve unless someone acts.
    stranded: bool


def usual_spans(chronicle: Chronicle) -> dict[str, Span]:
    tonight, week = chronicle.night, timedelta(days=7)
    start = week_of(chronicle.book, tonight)
    return {
        "This week": Span(start, tonight),
        "Last week": Span(start - week, start - timedelta(days=1)),
        "Four weeks": Span(start - 3 * week, tonight),
    }


def hunts_in(chronicle: Chronicle, span: Span) -> QuerySet[Hunt]:
    return standing_hunts(chronicle.pk).filter(night__range=span)


def pressures(chronicle: Chronicle, span: Span) -> list[Pressure]:
    """The most hunted first. Retired ground is listed only if it was hunted."""
    counted = {row.pop("fief_id"): row for row in _by_fief(chronicle.pk, *span)}
    others = dict(queries.hunters(chronicle.pk, *usual_spans(chronicle)["This week"]))
    fiefs = _every_fief(chronicle.pk)
    grounds = {fief.pk: fief for fief in fiefs if not fief.retired or fief.pk in counted}
    found = [
        Pressure(
            fief,
            **counted.get(pk, {}),
            crowding=crowding(chronicle.book, others.get(pk, 0), wild=pk is None),
        )
        for pk, fief in (*grounds.items(), (None, None))
    ]
    return sorted(found, key=lambda each: -each.hunts)


@written_once
def _by_fief(chronicle_id: int, first: date, last: date) -> Rows:
    made = standing_hunts(chronicle_id).filter(night__gte=first, night__lte=last)
    return made.values("fief_id").annotate(
        hunts=Count("pk"),
        hunters=Count("character", distinct=True),
        missed=Count("pk", filter=Q(successes=0)),
        poached=Count("pk", filter=Q(poaching=True)),
    )


@written_once
def _every_fief(chronicle_id: int) -> Rows:
    fiefs = Fief.rows_of(chronicle_id).select_related("district").order_by("name")
    return fiefs.only("name", "retired", "outline", "district__name")


@written_once
def running_low(reader: Member) -> Rows:
    """The lowest few. Each has `among`, which counts all who are low."""
    low = settled_in(reader.chronicle_id).filter(
        kind=Creature.VAMPIRE, state=State.IN_PLAY, blood__lte=reader.chronicle.book.orders.level
    )
    counted = reader.sift(low, "pk").only(*NEEDED).annotate(among=Window(Count("pk")))
    return counted.order_by("blood", "name")[:LOWEST]


def explain(chronicle: Chronicle, low: list[Character]) -> list[Low]:
    """What stands between each of these and her next meal."""
    if not night_follows_orders(chronicle):
        free = chronicle.book.words.put("Nights cost no blood here.")
        return [Low(each, free, stranded=False) for each in low]
    book, night = chronicle.book, chronicle.night + timedelta(days=1)
    orders, country = everyones_orders(chronicle), country_for(chronicle, low, night=night)

    def meal(character: Character, waking: Waking) -> tuple[str, bool]:
        hers, hunter = orders(character.pk), country.hunter(character)
        sheet = replace(hunter.sheet, wounds=waking.wounds)
        hunter = replace(hunter, sheet=sheet, blood=waking.blood)
        if not hers.followed:
            return "Her standing orders are off.", True
        if not hers.are_due(waking.blood):
            return f"Her orders wait until she is at {hers.level}.", False
        if herd_left(book, hunter.sheet, hunter.week):
            return "Her Herd feeds her when she next wakes.", False
        if obstacle := wait(book, hunter.week, night):
            wakings = (next_week(book, night) - night).days
            if waking.blood < wakings * book.night.waking_blood:
                return f"{obstacle} Her {book.words.blood} will not last until then.", True
            return obstacle, False
        if obstacle := prowl(book, hunter, hers, country.grounds(character.pk))[0].obstacle:
            return obstacle, True
        return "She hunts when she next wakes.", False

    def about(character: Character) -> Low:
        waking = wake(book, character.blood, character.wounds)
        if waking.torpor:
            return Low(character, "She falls into torpor unless she feeds tonight.", stranded=True)
        words, stranded = meal(character, waking)
        warning = "Waking will wound her unless she feeds tonight. " * waking.starved
        return Low(character, warning + words, stranded or waking.starved)

    return [about(each) for each in low]
