"""What pays each character and what she pays, read for everyone at once."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any

from chronicle.models import Chronicle
from chronicle.prepared import Rows
from chronicle.written import written_once
from downtime.holdings.rules import Tier
from downtime.models import Fief, Holding
from downtime.night.rules import Means
from sheets.characters.rules import income_rating
from sheets.models import Trait, Upkeep


class EveryonesMeans:
    """Four queries, however many there are."""

    def __init__(self, chronicle: Chronicle) -> None:
        held = [
            (who, name, nightly, Tier.UNCONTESTED if holder_id == who else Tier.FIXTURE)
            for who, name, nightly, holder_id in _sites(chronicle.pk)
        ]
        self._sites = _by_character(sorted(held, key=lambda site: -site[3]))
        self._fiefs = _by_character(_fiefs(chronicle.pk))
        self._upkeep = _by_character(_upkeep(chronicle.pk))
        self._resources = _resources(chronicle)

    def of(self, who: int) -> Means:
        return Means(*self._terms(who))

    def sorts(self, ids: Iterable[int]) -> list[tuple[Means, list[int]]]:
        """Each different means among these characters, and whose it is."""
        alike = defaultdict(list)
        for who in ids:
            alike[self._terms(who)].append(who)
        return [(Means(*terms), whose) for terms, whose in alike.items()]

    def _terms(self, who: int) -> tuple[Any, ...]:
        return (
            self._resources.get(who, 0),
            self._sites.get(who, ()),
            self._fiefs.get(who, ()),
            self._upkeep.get(who, ()),
        )


def _by_character(rows: Iterable[tuple[Any, ...]]) -> dict[int, tuple[Any, ...]]:
    found: dict[int, tuple[Any, ...]] = {}
    for row in rows:
        found[row[0]] = (*found.get(row[0], ()), row[1:])
    return found


def _resources(chronicle: Chronicle) -> dict[int, int]:
    """Each character's best rating in the trait that pays her."""
    book, (group, kind) = chronicle.book, chronicle.book.sources.income
    pays = cache(lambda name, dots: income_rating(book, {(group, name): dots}))
    rated = _rated(chronicle.pk, group=group, kind=kind, qualified=book.group[group].qualified)
    # The best of hers comes last.
    return {who: dots for who, name, dots in rated if pays(name, dots)}


@written_once
def _sites(chronicle_id: int) -> Rows:
    held = Holding.rows_of(chronicle_id).filter(tier=Tier.FIXTURE).order_by("site__name")
    return held.values_list("character_id", "site__name", "site__nightly", "site__holder_id")


@written_once
def _fiefs(chronicle_id: int) -> Rows:
    held = Fief.rows_of(chronicle_id).filter(holder__isnull=False).order_by("name")
    return held.values_list("holder_id", "name", "nightly")


@written_once
def _upkeep(chronicle_id: int) -> Rows:
    costs = Upkeep.rows_of(chronicle_id).filter(monthly__gt=0).order_by("pk")
    return costs.values_list("character_id", "name", "monthly")


@written_once
def _rated(chronicle_id: int, *, group: str, kind: str, qualified: bool) -> Rows:
    named = {"name__istartswith" if qualified else "name": kind}
    rated = Trait.rows_of(chronicle_id).filter(group=group, **named)
    return rated.order_by("rating").values_list("character_id", "name", "rating")
