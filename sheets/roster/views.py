from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.web.paging import in_order, searched
from sheets.characters.reading import characters_for, played_by
from sheets.roster import listing
from sheets.roster.naming import names_like

DEPARTED = 96


@page(EVERYONE)
def roster(request: HttpRequest, me: Member) -> HttpResponse:
    query = searched(request)
    if not me.is_staff:
        known = listing.for_players(me, query)
        faces = in_order(request, known.filter(end=""), size=48)
        context = {
            "query": query,
            "faces": faces,
            "own": played_by(me),
            "departed": known.exclude(end="")[:DEPARTED],
            "searching": request.headers.get("HX-Target") == "found",
        }
        return render(request, "sheets/faces.html", context)
    choices = {
        key: label
        for key, (label, _) in listing.SHOWING.items()
        if key != "arrears" or me.chronicle.has_holdings
    }
    showing = request.GET.get("show", "") if request.GET.get("show") in choices else ""
    rows = in_order(request, listing.for_staff(me, query, showing), size=200)
    context = {"query": query, "showing": showing, "choices": choices.items(), "page": rows}
    if me.shut_out_of:
        context["faces"] = listing.for_players(me, query).filter(pk__in=me.shut_out_of)
    return render(request, "sheets/roster.html", context | {"rows": listing.staff_rows(me, rows)})


@page(EVERYONE)
def suggest(request: HttpRequest, me: Member) -> HttpResponse:
    found = characters_for(me).filter(name__icontains=searched(request)).order_by("name")
    return JsonResponse({"names": list(found.values_list("name", flat=True)[:12])})


@page(EVERYONE)
def about_town(request: HttpRequest, me: Member) -> HttpResponse:
    return JsonResponse({"names": names_like(me, searched(request))})
