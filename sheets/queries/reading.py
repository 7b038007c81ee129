"""Loading queries, within what the reader may see or do."""

from collections import defaultdict
from typing import Any

from django.db.models import F, Q, QuerySet

from chronicle.members.reading import has_colleague
from chronicle.models import Member
from sheets.queries.models import Move, Query, QueryMessage


def queries_for(member: Member) -> QuerySet[Query]:
    """A player has only those that she asked, for a character whom she still plays."""
    queries = Query.objects.filter(chronicle_id=member.chronicle_id)
    return member.readable(queries, Q(asker=member, character__player=member))


def threads(queries: QuerySet[Query]) -> list[Query]:
    """Each with what was `said` in it, and the entry that `reversed_by` names, if any."""
    found: list[Any] = list(
        queries.select_related("character")
        .annotate(reversed_by=F("entry__reversal"))
        .order_by("pk")
    )
    said = defaultdict(list)
    messages = QueryMessage.objects.filter(query__in=queries).select_related("author")
    for message in messages.order_by("pk"):
        said[message.query_id].append(message)
    for query in found:
        query.said = said[query.pk]
    return found


def is_hers(member: Member, query: Query) -> bool:
    return member.pk in (query.asker_id, query.character.player_id)


def may_rule(member: Member, query: Query) -> bool:
    if not member.is_storyteller:
        return False
    return not (is_hers(member, query) and has_colleague(member, query.character_id))


def moves_for(member: Member, query: Query) -> list[Move]:
    asked = member.pk == query.asker_id == query.character.player_id
    if not query.is_open:
        return [Move.REOPEN] if asked or member.is_storyteller else []
    allowed = {
        Move.REPLY: asked or member.runs_scenes,
        Move.RULE: may_rule(member, query),
        Move.WITHDRAW: asked,
    }
    return [move for move, may in allowed.items() if may]
