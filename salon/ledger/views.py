"""Reading the ledger."""

from collections.abc import Sequence

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member, System
from chronicle.web.paging import in_order, searched
from salon.ledger import history, holdings, ladders, reading
from salon.ledger.drawing import draw
from salon.ledger.forms import WhoForm
from salon.ledger.models import Stage
from salon.ledger.telling import sphere_query
from sheets.seats import rules
from sheets.seats.reading import Holder, holders

NAMES_ON_A_CARD, NAMES_ON_A_PAGE = 3, 6
OFFERS_SHOWN, LATEST = 20, 8


def sphere_asked(request: HttpRequest, me: Member, everyone: Sequence[Holder]) -> str:
    asked = request.GET.get("sphere", "").casefold()
    for each in ladders.spheres_in(me.chronicle.book, everyone):
        if each.casefold() == asked:
            return each
    raise Http404


def _known(me: Member) -> tuple[bool, list[Holder]]:
    """Whether she reads the ledger, and the holdings that she may be shown anything of."""
    reads = reading.may_read(me)
    return reads, [each for each in holders(me.chronicle) if reads or each.player_id == me.pk]


@page(EVERYONE, system=System.INFLUENCE)
def ledger(request: HttpRequest, me: Member) -> HttpResponse:
    reads, known = _known(me)
    spheres = ladders.spheres_in(me.chronicle.book, known)
    drawn = ladders.ladders(me, known, spheres) if reads else []
    query = searched(request)
    context = {
        "reads": reads,
        "own": holdings.own(me, known),
        "spheres": [(each, sphere_query(each)) for each in spheres],
        "overfilled": [each for each in drawn if each.overfilled],
        "unclaimed": not known,
        "q": query,
        "as_table": bool(query) or request.GET.get("view") == "table",
    }
    if context["as_table"]:
        context["page"] = in_order(request, ladders.rows(drawn, query), size=100)
    else:
        context["drawings"] = [draw(each, names=NAMES_ON_A_CARD) for each in drawn]
    return render(request, "salon/ledger/ledger.html", context)


@page(EVERYONE, system=System.INFLUENCE)
def sphere(request: HttpRequest, me: Member) -> HttpResponse:
    reads, known = _known(me)
    name = sphere_asked(request, me, known)
    here = [each for each in known if each.sphere == name]
    context = {
        "sphere": name,
        "query": sphere_query(name),
        "reads": reads,
        "own": holdings.own(me, here),
        "favours": rules.favours(me.chronicle.book, name),
    }
    if reads:
        (ladder,) = ladders.ladders(me, here, [name])
        context["drawing"] = draw(ladder, names=NAMES_ON_A_PAGE)
        context["q"] = query = searched(request)
        context["page"] = in_order(request, ladders.rows([ladder], query), size=30)
        context["events"] = history.events(me, name)[:LATEST]
    if me.is_staff:
        offered = holdings.cessions_for(me).filter(sphere=name, stage=Stage.OFFERED)
        context["offers"] = offered.order_by("pk")[:OFFERS_SHOWN]
        context["who"] = WhoForm(None, me, [name])["who"]
    return render(request, "salon/ledger/sphere.html", context)


@page(EVERYONE, system=System.INFLUENCE)
def sphere_history(request: HttpRequest, me: Member) -> HttpResponse:
    reads, known = _known(me)
    name = sphere_asked(request, me, known)
    context = {"sphere": name, "query": sphere_query(name), "reads": reads}
    context["page"] = in_order(request, history.events(me, name) if reads else [], size=50)
    return render(request, "salon/ledger/history.html", context)
