"""Where this subject joins the acts and pages that span several."""

from django.db.models import Exists, OuterRef, Q

from chronicle.members.access import STORYTELLERS
from chronicle.members.reading import colleagues_of
from chronicle.models import Member
from chronicle.prepared import HERE, ME, Rows
from chronicle.written import written_once
from sheets.queries.models import Query, Stage
from sheets.queries.reading import queries_for
from sheets.waiting import Waiting, when

MOST = 20


@written_once
def _open(member: Member) -> Rows:
    wanted = Q(asker=member, answered=True)
    if member.is_storyteller:
        others = colleagues_of(member, OuterRef("character"))
        wanted |= ~(Q(asker=member) | Q(character__player=member)) | Q(~Exists(others))
    queries = queries_for(member).filter(wanted, stage=Stage.OPEN).order_by("answered", "pk")
    columns = queries.values_list("pk", "asker_id", "answered", "character__name", "entry__title")
    return columns[:MOST]


@when(Query.objects.filter(asker=ME, stage=Stage.OPEN, answered=True))
@when(Query.objects.filter(chronicle_id=HERE, stage=Stage.OPEN), STORYTELLERS)
def waiting_for(member: Member) -> list[Waiting]:
    return [
        Waiting(
            f"Staff replied to your query for {name}"
            if answered and asker == member.pk
            else f"Rule on {name}'s query",
            title,
            member.url("query", pk),
        )
        for pk, asker, answered, name, title in _open(member)
    ]
