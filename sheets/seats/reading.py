"""Who holds what. Nothing here is filtered for a reader."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Min, Q, QuerySet

from chronicle.models import Chronicle, System
from chronicle.prepared import Rows
from chronicle.written import planned_once
from sheets.characters.models import GONE
from sheets.characters.rules import HIGHEST_RATING
from sheets.models import Trait
from sheets.seats import rules
from sheets.seats.rules import GROUP, Holding, Overfill, Seat


@dataclass(frozen=True, kw_only=True)
class Holder(Holding):
    name: str
    public_name: str
    revealed: bool
    player_id: int | None


def in_use(chronicle: Chronicle) -> bool:
    return System.INFLUENCE in chronicle.systems


def _rated(chronicle: Chronicle | int) -> QuerySet[Trait]:
    return Trait.objects.filter(Q(rating__gt=0) | Q(earned__gt=0), chronicle=chronicle, group=GROUP)


def _held(chronicle: Chronicle | int) -> QuerySet[Trait]:
    """Every holding, paid or earned, but those of visitors and the departed."""
    # Naming the chronicle again lets the database use its index of characters.
    here = Q(character__chronicle=chronicle, character__visiting=False)
    return _rated(chronicle).filter(here, ~Q(character__state__in=GONE))


def _spellings(chronicle: Chronicle) -> dict[str, str]:
    """The rulebook's. A sphere that it lacks is spelt as its earliest holder has it."""
    return {each.casefold(): each for each in rules.spheres(chronicle.book)}


def holders(
    chronicle: Chronicle, sphere: str | None = None, *, among: Collection[int] | None = None
) -> list[Holder]:
    """In one sphere or all, and `among` these characters or everyone. One query."""
    name = rules.spelt(chronicle.book, sphere) if sphere else ""
    narrowed = {"one_sphere": bool(sphere), "some": among is not None}
    listed = rules.spheres(chronicle.book)
    rows = _wanted(chronicle.pk, name, list(among or ()), listed=listed, **narrowed)
    everyone = _as_holders(chronicle, rows)
    if sphere:
        everyone = [each for each in everyone if each.sphere.casefold() == sphere.casefold()]
    return [each for each in everyone if among is None or each.character_id in among]


@planned_once
def _wanted(
    chronicle_id: int,
    sphere: str,
    among: list[int],
    *,
    one_sphere: bool,
    some: bool,
    listed: tuple[str, ...],
) -> Rows:
    wanted = (Q(name=sphere) if one_sphere else Q()) & (Q(character__in=among) if some else Q())
    # Only Python can tell which sphere a name is, when it is not spelt as the rulebook has it.
    return _rows(_held(chronicle_id).filter(wanted and wanted | ~Q(name__in=listed)))


@planned_once
def levels(chronicle_id: int) -> Rows:
    """Every holding as it is stored: her id, the sphere, and what is paid and earned."""
    return (
        _held(chronicle_id).order_by("pk").values_list("character_id", "name", "rating", "earned")
    )


def unlisted_holders(chronicle: Chronicle) -> list[Holder]:
    """Those in a sphere that the rulebook does not list."""
    listed = rules.spheres(chronicle.book)
    rows = _rows(_held(chronicle).exclude(name__in=listed))
    return [each for each in _as_holders(chronicle, rows) if each.sphere not in listed]


def _rows(found: QuerySet[Trait]) -> Rows:
    columns = ("character__name", "character__known_as", "character__revealed")
    return found.order_by("pk").values_list(
        "character_id", "name", "rating", "earned", *columns, "character__player_id"
    )


def _as_holders(chronicle: Chronicle, rows: Iterable[tuple[Any, ...]]) -> list[Holder]:
    spelling = _spellings(chronicle)
    return [
        Holder(
            pk,
            spelling.setdefault(held.casefold(), held),
            paid,
            earned,
            name=name,
            public_name=known_as or name,
            revealed=revealed,
            player_id=player,
        )
        for pk, held, paid, earned, name, known_as, revealed, player in rows
    ]


def bearing_on(chronicle: Chronicle, character_id: int, sphere: str) -> list[Holder]:
    """All that decides whether she can rise: that sphere's holdings, and her others."""
    hers = holders(chronicle, among=[character_id])
    elsewhere = (each for each in hers if each.sphere.casefold() != sphere.casefold())
    return [*holders(chronicle, sphere), *elsewhere]


def overfilled(chronicle: Chronicle) -> list[Overfill]:
    """Each level with more holders than seats. Its `holders` are `Holder`s."""
    if not in_use(chronicle):
        return []
    book = chronicle.book
    rows = _may_overfill(chronicle.pk, free=_free_levels(chronicle), listed=rules.spheres(book))
    return rules.overfills(book, _as_holders(chronicle, rows))


@planned_once
def _may_overfill(chronicle_id: int, *, free: tuple[int, ...], listed: tuple[str, ...]) -> Rows:
    # The unlisted are all read, since the earliest of them gives a sphere its spelling.
    return _rows(_held(chronicle_id).filter(_scarce(free) | ~Q(name__in=listed)))


def closed(chronicle: Chronicle) -> frozenset[Seat]:
    """The levels that have no room for a newcomer."""
    if not (in_use(chronicle) and chronicle.book.seats.limited):
        return frozenset()
    return rules.filled(chronicle.book, taken(chronicle))


def taken(chronicle: Chronicle) -> Counter[Seat]:
    """How many sit in each seat, counted without loading them."""
    spelling, sitting = _spellings(chronicle), Counter[Seat]()
    alike = _held(chronicle).values_list("name", "rating", "earned")
    counted = alike.annotate(count=Count("pk"), first=Min("pk")).order_by("first")
    for name, paid, earned, count in counted.values_list("name", "rating", "earned", "count"):
        for seat in Holding(0, spelling.setdefault(name.casefold(), name), paid, earned).seats:
            sitting[seat] += count
    return sitting


def in_scarce_seats(chronicle: Chronicle) -> set[int]:
    """The ids of all whose holdings may leave less room for another, were they in town."""
    return set(_in_scarce_seats(chronicle.pk, free=_free_levels(chronicle)))


@planned_once
def _in_scarce_seats(chronicle_id: int, *, free: tuple[int, ...]) -> Rows:
    return _rated(chronicle_id).filter(_scarce(free)).values_list("character_id", flat=True)


def _free_levels(chronicle: Chronicle) -> tuple[int, ...]:
    every = range(1, HIGHEST_RATING + 1)
    return tuple(level for level in every if rules.seats_at(chronicle.book, level) is None)


def _scarce(free: tuple[int, ...]) -> Q:
    return ~Q(rating__in=free, earned=0)


def spheres_in_play(chronicle: Chronicle) -> list[str]:
    """The rulebook's, then any that is on a sheet and not in the book."""
    unlisted = {each.sphere for each in unlisted_holders(chronicle)}
    return [*rules.spheres(chronicle.book), *sorted(unlisted)]
