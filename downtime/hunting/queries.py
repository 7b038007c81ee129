"""The rows that a `Country` and its map are made from. Every hunting page asks for them."""

from datetime import date

from django.db.models import Count, Q

from chronicle.prepared import Rows
from chronicle.written import planned_once, written_once
from downtime.holdings.models import Holding
from downtime.hunting.models import ExtraHunt, HerdTake, Hunt, Supply
from downtime.town.models import Fief, Site
from sheets.models import Trait

# Long columns that neither a hunt nor its map reads.
UNUSED = ("benefit", "drawn", "district__blurb", "district__drawn")


@written_once
def pins(chronicle_id: int) -> Rows:
    return Site.standing(chronicle_id).values_list("fief_id", "x", "y")


@planned_once
def fiefs(chronicle_id: int) -> Rows:
    standing = Fief.standing(chronicle_id).select_related("district")
    return standing.defer(*UNUSED).order_by("district_id", "pk")


@written_once
def interrupted(chronicle_id: int) -> Rows:
    cut = Supply.objects.filter(chronicle_id=chronicle_id, interrupted=True)
    return cut.values_list("character_id", flat=True)


@planned_once
def traits(ids: list[int]) -> Rows:
    rated = Trait.objects.filter(character_id__in=ids, rating__gt=0)
    return rated.values_list("character_id", "group", "name", "rating")


@planned_once
def cards(ids: list[int]) -> Rows:
    held = Holding.objects.filter(character_id__in=ids, tier__gt=0, site__retired=False)
    bearing = held.exclude(site__hunting=0).order_by("site__name")
    return bearing.values_list(
        *("character_id", "tier", "site__holder_id", "site__fief_id"),
        *("site__name", "site__hunting", "site__hunting_tier"),
    )


@written_once
def hunts(chronicle_id: int, first: date, last: date, ids: list[int]) -> Rows:
    made = Hunt.objects.filter(_during(chronicle_id, first, last), character_id__in=ids)
    return made.exclude(outcome="").values_list(
        "character_id", "fief_id", "night", "successes", "willpower"
    )


@written_once
def hunters(chronicle_id: int, first: date, last: date) -> Rows:
    """How many hunted each fief."""
    made = Hunt.objects.filter(_during(chronicle_id, first, last)).exclude(outcome="")
    return made.values_list("fief_id").annotate(Count("character", distinct=True))


@written_once
def herd_takes(chronicle_id: int, first: date, last: date, ids: list[int]) -> Rows:
    taken = HerdTake.objects.filter(_during(chronicle_id, first, last), character_id__in=ids)
    return taken.values_list("character_id", "blood")


@written_once
def grants(chronicle_id: int, first: date, last: date, ids: list[int]) -> Rows:
    given = ExtraHunt.objects.filter(_during(chronicle_id, first, last), character_id__in=ids)
    return given.filter(stands=True).values_list("character_id", "night")


def _during(chronicle_id: int, first: date, last: date) -> Q:
    return Q(chronicle_id=chronicle_id, night__gte=first, night__lte=last)
