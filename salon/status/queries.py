"""The rows that a standing is made of: by any filter, or written once for a list of characters."""

from django.db.models import Q

from chronicle.prepared import Rows
from chronicle.written import written_once
from salon.status.models import Hold, Honour, Lending, Loan, Pool
from salon.status.rules import CLAN, SECT
from sheets.models import Trait


def ratings(whose: Q) -> Rows:
    rows = Trait.objects.filter(whose, group__in=(SECT, CLAN)).order_by("pk")
    return rows.values_list("pk", "character_id", "group", "name", "rating", "earned")


def honours(whose: Q) -> Rows:
    held = Honour.objects.filter(whose, state=Hold.HELD).order_by("pk")
    of_a_mark = ("name", "clan", "pk", "trait_id", "was_paid", "office", "acknowledges")
    return held.values_list("character_id", *of_a_mark)


def pools(whose: Q) -> Rows:
    return Pool.objects.filter(whose).values_list("character_id", "given", "spent")


def loans(whose: Q) -> Rows:
    return Loan.objects.filter(whose, state=Lending.OUT).values_list("lender_id", "character_id")


@written_once
def ratings_of(ids: list[int]) -> Rows:
    return ratings(Q(character_id__in=ids))


@written_once
def honours_of(ids: list[int]) -> Rows:
    return honours(Q(character_id__in=ids))


@written_once
def pools_of(ids: list[int]) -> Rows:
    return pools(Q(character_id__in=ids))


@written_once
def loans_of(ids: list[int]) -> Rows:
    return loans(Q(character_id__in=ids) | Q(lender_id__in=ids))
