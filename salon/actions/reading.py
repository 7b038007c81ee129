"""Loading actions, banks and reports."""

from django.db.models import Subquery

from chronicle.models import Chronicle, Period
from chronicle.periods.models import Stage
from salon.actions.models import Cover


def concealed(chronicle: Chronicle) -> set[tuple[int, str]]:
    """Who concealed in the last released period, and in which sphere."""
    released = Period.objects.filter(chronicle=chronicle, stage=Stage.RELEASED)
    last = Subquery(released.order_by("-pk").values("pk")[:1])
    covers = Cover.objects.filter(period=last, points__gt=0)
    return set(covers.values_list("character_id", "sphere"))
