from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import STAFF, page
from chronicle.models import Member
from desk.clockwork.machinery import inspect
from desk.clockwork.snags import snags_for
from downtime.night.reading import nights_of


@page(STAFF)
def index(request: HttpRequest, me: Member) -> HttpResponse:
    works, due = inspect(), me.chronicle.next_turn_at
    snags = snags_for(me, works)
    context = {
        "works": works,
        "snags": snags,
        "stuck": sum(not snag.meant for snag in snags),
        "last_turn": nights_of(me.chronicle_id).select_related("actor").order_by("-pk").first(),
        "is_due": due is not None and due <= works.now,
    }
    return render(request, "desk/clockwork.html", context)
