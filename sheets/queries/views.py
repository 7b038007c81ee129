from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.web.paging import newest_first
from sheets.characters.reading import character_or_404
from sheets.queries.models import QueryMessage, Stage
from sheets.queries.reading import queries_for


@page(EVERYONE)
def index(request: HttpRequest, me: Member, pk: int | None = None) -> HttpResponse:
    """Every query that she may read, or one character's."""
    first = QueryMessage.objects.filter(query=OuterRef("pk")).order_by("pk").values("text")[:1]
    queries = queries_for(me).select_related("character", "entry")
    character = None if pk is None else character_or_404(me, pk)
    if character:
        queries = queries.filter(character=character)
    only_open = request.GET.get("show") == "open"
    if only_open:
        queries = queries.filter(stage=Stage.OPEN)
    rows = newest_first(request, queries.annotate(question=Subquery(first)), size=30)
    context = {"character": character, "page": rows, "only_open": only_open}
    name = "her_queries" if character else "queries"
    return render(request, f"desk/history/{name}.html", context)
