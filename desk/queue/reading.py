"""The purchases and claims that wait for a storyteller, oldest first."""

from chronicle.models import Member
from chronicle.prepared import Rows
from chronicle.written import written_once
from sheets.purchases.models import Claim, Purchase, Request, Stage


@written_once
def pending(me: Member, *, model: type[Request]) -> Rows:
    """Ids, so that only a page of a long queue is loaded."""
    waiting = me.sift(model.rows_of(me.chronicle_id)).filter(stage=Stage.PENDING)
    return waiting.order_by("pk").values_list("pk", flat=True)


@written_once
def purchases(ids: list[int]) -> Rows:
    return Purchase.objects.filter(pk__in=ids).order_by("pk")


@written_once
def claims(ids: list[int]) -> Rows:
    return Claim.objects.filter(pk__in=ids).select_related("character__player").order_by("pk")
