"""Where this subject joins the acts and pages that span several."""

from django.db.models import Exists, Q

from chronicle.models import Member
from sheets.queries.models import Stage
from sheets.queries.reading import queries_for, storytellers
from sheets.waiting import Waiting

MOST = 20


def waiting_for(member: Member) -> list[Waiting]:
    wanted = Q(asker=member, answered=True)
    if member.is_storyteller:
        others = storytellers(member.chronicle_id).exclude(pk=member.pk)
        wanted |= ~(Q(asker=member) | Q(character__player=member)) | Q(~Exists(others))
    queries = queries_for(member).filter(wanted, stage=Stage.OPEN).order_by("answered", "pk")
    columns = queries.values_list("pk", "asker_id", "answered", "character__name", "entry__title")
    return [
        Waiting(
            f"Staff replied to your query for {name}"
            if answered and asker == member.pk
            else f"Rule on {name}'s query",
            title,
            member.url("query", pk),
        )
        for pk, asker, answered, name, title in columns[:MOST]
    ]
