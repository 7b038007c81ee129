from dataclasses import asdict
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, STAFF, page
from chronicle.models import Member, System
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import newest_first, searched
from downtime.hunting.models import Hunt
from downtime.night.reading import span as span_words
from downtime.orders import drawing
from downtime.orders.forms import OrdersForm, SpanForm
from downtime.orders.outlook import outlook
from downtime.orders.pressure import (
    Pressure,
    Span,
    explain,
    hunts_in,
    pressures,
    running_low,
    usual_spans,
)
from downtime.orders.services import give_orders
from downtime.town.reading import town_of
from sheets.characters.acting import acting_as, as_query, switcher
from sheets.characters.reading import forbid_unless, may_play

HUNTS_ON_A_PAGE = 20
OF_A_HUNT = ("character__name", "ground", "night", "poaching", "by_order", "outcome", "take")


@page(EVERYONE, system=System.HUNTING)
def standing_orders(request: HttpRequest, me: Member) -> HttpResponse:
    character = acting_as(request, me)
    forbid_unless(request.method != "POST" or not character or may_play(me, character))
    context = switcher(me, character)
    if not character or not character.is_vampire:
        return render(request, "downtime/orders/orders.html", context)
    hers = outlook(me.chronicle, character)
    book = me.chronicle.book
    form = OrdersForm(posted(request), hers, nearly_dry=book.orders.nearly_dry, words=book.words)

    def give() -> Done:
        orders = form.orders
        give_orders(me, character, orders, seen=form.seen_orders)
        said = "are saved." if orders.followed else "are off. She feeds only when you hunt."
        where = me.url("standing_orders") + as_query(character)
        return Done(where, f"{character}'s standing orders {said}")

    if response := submit(request, me, form, give):
        return response
    if form.is_bound:
        # The page now shows her orders as they stand, so a second save may replace them.
        form.data = request.POST.copy()
        form.data["seen"] = form.fields["seen"].prepare_value(asdict(hers.orders))
    return render(request, "downtime/orders/orders.html", context | {"hers": hers, "form": form})


@page(STAFF, system=System.HUNTING)
def pressure(request: HttpRequest, me: Member) -> HttpResponse:
    chronicle, asked = me.chronicle, SpanForm(request.GET)
    usual = usual_spans(chronicle)
    span = _span(asked, usual["This week"])
    grounds = pressures(chronicle, span)
    chosen = next((each for each in grounds if each.key == request.GET.get("ground")), None)
    town = town_of(chronicle)
    kept, low = urlencode(span._asdict()), running_low(me)
    context = {
        "span": span,
        "span_words": span_words(*span),
        "spans": [(name, urlencode(each._asdict()), each == span) for name, each in usual.items()],
        "form": asked if asked.errors else SpanForm(initial=span._asdict()),
        "is_usual": span in usual.values(),
        "kept": kept,
        "map": town
        and drawing.draw(town, grounds, query=kept, chosen=chosen.key if chosen else ""),
        "legend": drawing.legend(grounds),
        "hunted": [each for each in grounds if each.hunts],
        "quiet": [each.name for each in grounds if not each.hunts],
        "totals": {
            name: sum(getattr(each, name) for each in grounds)
            for name in ("hunts", "missed", "poached")
        },
        "chosen": chosen,
        "query": searched(request),
        "only_poaching": bool(request.GET.get("poaching")),
        "page": newest_first(request, _hunts(request, me, span, chosen), size=HUNTS_ON_A_PAGE),
        "low": explain(chronicle, low),
        "low_count": low[0].among if low else 0,
    }
    return render(request, "downtime/orders/pressure.html", context)


def _span(form: SpanForm, this_week: Span) -> Span:
    if not form.is_valid():
        return this_week
    first, last = form.cleaned_data["first"], form.cleaned_data["last"]
    first = first or min(this_week.first, last or this_week.first)
    return Span(first, last or max(this_week.last, first))


def _hunts(request: HttpRequest, me: Member, span: Span, chosen: Pressure | None) -> QuerySet[Hunt]:
    hunts = me.sift(hunts_in(me.chronicle, span)).select_related("character").only(*OF_A_HUNT)
    if chosen:
        hunts = hunts.filter(fief=chosen.fief)
    if request.GET.get("poaching"):
        hunts = hunts.filter(poaching=True)
    query = searched(request)
    return hunts.filter(character__name__icontains=query) if query else hunts
