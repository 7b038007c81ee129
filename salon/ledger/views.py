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
from sheets.characters.reading import played_by
from sheets.roster.naming import name_for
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


def _known(me: Member, sphere: str | None = None) -> tuple[bool, list[Holder]]:
    """Whether she reads the ledger, and the holdings that she may be shown anything of."""
    reads = reading.may_read(me)
    hers = None if reads else list(played_by(me).values_list("pk", flat=True))
    return reads, holders(me.chronicle, sphere, among=hers)


def _known_in(request: HttpRequest, me: Member) -> tuple[bool, list[Holder], str]:
    """The same for the sphere in the address, with its name."""
    if not (asked := request.GET.get("sphere", "").replace("\0", "")):
        raise Http404
    reads, known = _known(me, asked)
    return reads, known, sphere_asked(request, me, known)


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
    reads, here, name = _known_in(request, me)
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
        context["page"] = in_order(request, ladders.rows([ladder], query), size=20)
        context["events"] = history.events(me, name)[:LATEST]
    if me.is_staff:
        offered = holdings.cessions_for(me).filter(sphere=name, stage=Stage.OFFERED)
        context["offers"] = [
            (each, name_for(me, each.character), name_for(me, each.heir))
            for each in offered.order_by("pk")[:OFFERS_SHOWN]
        ]
        context["who"] = WhoForm(None, me, [name])["who"]
    return render(request, "salon/ledger/sphere.html", context)


@page(EVERYONE, system=System.INFLUENCE)
def sphere_history(request: HttpRequest, me: Member) -> HttpResponse:
    name = rules.spelt(me.chronicle.book, request.GET.get("sphere", ""))
    if name in rules.spheres(me.chronicle.book):
        reads = reading.may_read(me)
    else:
        reads, _, name = _known_in(request, me)
    context = {"sphere": name, "query": sphere_query(name), "reads": reads}
    context["page"] = in_order(request, history.events(me, name) if reads else [], size=25)
    return render(request, "salon/ledger/history.html", context)
