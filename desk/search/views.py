from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.web.paging import searched
from desk.search import results
from desk.search.rules import Query


@page(EVERYONE)
def search(request: HttpRequest, me: Member) -> HttpResponse:
    query, kind = Query(searched(request)), request.GET.get("kind", "")
    kind = kind if kind in results.KINDS else ""
    groups = results.search(me, query, kind)
    context = {
        "query": query,
        "kind": kind,
        "groups": groups,
        "count": sum(len(group.rows) for group in groups),
        "has_more": any(group.has_more for group in groups),
    }
    return render(request, "desk/search/search.html", context)
