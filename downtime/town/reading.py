"""The town as its maps draw it."""

from chronicle.models import Chronicle
from chronicle.prepared import Rows
from chronicle.written import written_once
from downtime.town.models import District, Fief, Town


def town_of(chronicle: Chronicle) -> Town | None:
    town: Town | None = next(iter(_town(chronicle.pk)), None)
    if town:
        # The address of its picture names the chronicle.
        town.chronicle = chronicle
    return town


@written_once
def _town(chronicle_id: int) -> Rows:
    return Town.rows_of(chronicle_id)


@written_once
def districts_in(chronicle_id: int) -> Rows:
    return District.standing(chronicle_id).defer("drawn").order_by("pk")


@written_once
def fiefs_in(chronicle_id: int) -> Rows:
    return Fief.standing(chronicle_id).only("name", "district", "holder", "outline").order_by("pk")
