"""The list of things worth a look."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from chronicle.members.access import STAFF, page
from chronicle.models import Member
from chronicle.web.paging import in_order
from desk.checks import excerpts, looking
from desk.checks.finding import HEADINGS, Concern
from desk.checks.forms import LookFilter
from desk.checks.looking import Item
from desk.checks.scope import Scope
from sheets.seats.reading import in_use

ON_A_PAGE = 20
AT_HOME = 4


@page(STAFF)
def look(request: HttpRequest, me: Member) -> HttpResponse:
    form = LookFilter(request.GET, me)
    if not form.is_valid():
        return render(request, "desk/checks/look.html", {"form": form})
    scope, why = form.scope(), form.cleaned_data["why"]
    items = looking.worth_a_look(me, scope)
    chosen = [item for item in items if not why or why in item.concerns]
    leaf = in_order(request, chosen, size=ON_A_PAGE)
    context = {
        "form": form,
        "why": why,
        "tallies": tallies(me, items, request.GET),
        "page": leaf,
        "items": excerpts.shown(leaf.items, scope),
        "filtered": any(
            value for name, value in form.cleaned_data.items() if name not in ("why", "new")
        ),
    }
    return render(request, "desk/checks/look.html", context)


@page(STAFF)
def newest(request: HttpRequest, me: Member) -> HttpResponse:
    """The auditor's home fetches this once drawn, because finding them reads the whole past."""
    scope = Scope(me, new=True)
    items = looking.worth_a_look(me, scope)
    context = {
        "count": len(items),
        "tallies": tallies(me, items, QueryDict("new=1")),
        "items": excerpts.shown(items[:AT_HOME], scope),
    }
    return render(request, "desk/checks/newest.html", context)


def tallies(me: Member, items: Sequence[Item], asked: QueryDict) -> list[tuple[str, str, int, str]]:
    """Each kind with its heading, its count, and the address that shows it under these filters."""
    counts = looking.counts(items)
    kinds = [each for each in Concern if each != Concern.SEAT or in_use(me.chronicle)]
    found = [("", "All", len(items)), *((k.value, HEADINGS[k], counts[k]) for k in kinds)]
    kept = [(name, value) for name, value in asked.items() if value and name not in ("why", "page")]
    address = me.url("look")
    return [
        (key, heading, count, f"{address}?{urlencode([*kept, ('why', key)] if key else kept)}")
        for key, heading, count in found
    ]
