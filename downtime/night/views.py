from datetime import date

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from chronicle.calendar import services as calendar
from chronicle.members.access import EVERYONE, SCENE_RUNNERS, STORYTELLERS, page
from chronicle.models import Entry, Member
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, press
from chronicle.web.paging import in_order, newest_first, searched
from downtime import tasks
from downtime.models import TurnOrder
from downtime.night import orders, reading
from downtime.night.forecast import Forecast
from downtime.night.forms import HoldForm, PauseForm, SkipForm, TurnForm
from downtime.night.reckoning import starving
from sheets.characters.reading import characters_for, played_by

CARDS_ON_A_PAGE = 24
CARDS_FORESEEN = 12


@page(EVERYONE)
def index(request: HttpRequest, me: Member) -> HttpResponse:
    own = list(played_by(me).values_list("pk", flat=True))
    nights = reading.nights_of(me.chronicle_id).select_related("actor")
    entries = newest_first(request, nights, size=20 if me.is_staff else 12)
    context = {
        "page": entries,
        "nights": reading.with_own_cards(me, own, entries.items),
        "holds": list(me.chronicle.holds.order_by("pk")),
    }
    if me.is_staff:
        context |= {
            "starving": me.sift(starving(me.chronicle), "pk")[:12],
            "order": TurnOrder.objects.filter(chronicle=me.chronicle, waiting=True).first(),
            "skip": SkipForm(),
            "hold": HoldForm(),
        }
    return render(request, "downtime/nights.html", context)


@page(EVERYONE)
def cards(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    turns = Entry.objects.filter(chronicle=me.chronicle, action=reading.TURN)
    entry = get_object_or_404(turns.select_related("actor", "reversal"), pk=pk)
    lines = reading.card_lines(me, list(played_by(me).values_list("pk", flat=True)), [pk])
    if query := searched(request):
        named = characters_for(me).filter(name__icontains=query)
        lines = lines.filter(character_id__in=named.values("pk"))
    shown = in_order(request, lines, size=CARDS_ON_A_PAGE)
    context = {"night": reading.with_cards([entry], shown)[0], "page": shown, "query": query}
    return render(request, "downtime/night.html", context)


@page(STORYTELLERS)
def turn(request: HttpRequest, me: Member) -> HttpResponse:
    if request.method == "POST":
        return _order_the_turn(request, me)
    skip, chronicle, query = SkipForm(request.GET), me.chronicle, searched(request)
    if skip.is_valid():
        skip_to = skip.cleaned_data["skip_to"]
        try:
            forecast = Forecast(me, skip_to)
        except Refusal as refusal:
            skip.add_error("skip_to", str(refusal))
    if skip.errors:
        return render(request, "downtime/turn.html", {"skip": skip})
    seen = {
        "night": chronicle.night.isoformat(),
        "skip_to": skip_to and skip_to.isoformat(),
        "hurt": [each.character_id for each in forecast.wounded],
    }
    shown = in_order(request, forecast.in_order(query), size=CARDS_FORESEEN)
    context = {
        "form": TurnForm(initial={"seen": seen}),
        "title": reading.span(chronicle.night, forecast.turn.last),
        "skip_to": skip_to,
        "totals": forecast.totals,
        "hurt": forecast.wounded,
        "in_arrears": forecast.in_arrears,
        "query": query,
        "page": shown,
        "cards": forecast.cards(shown.items),
        "holds": list(chronicle.holds.all()),
    }
    return render(request, "downtime/turn.html", context)


def _order_the_turn(request: HttpRequest, me: Member) -> HttpResponse:
    form = TurnForm(request.POST)

    def place() -> Done:
        seen = form.cleaned_data["seen"]
        skip_to = seen["skip_to"] and date.fromisoformat(seen["skip_to"])
        night = date.fromisoformat(seen["night"])
        placed = orders.place(me, night, skip_to=skip_to, warned_of=seen["hurt"])
        transaction.on_commit(lambda: tasks.hurry(placed.pk), robust=True)
        return Done(me.url("turn_order", placed.pk))

    return press(request, me, place, back=request.get_full_path(), form=form)


@page(STORYTELLERS)
def order(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    placed = get_object_or_404(TurnOrder, chronicle=me.chronicle, pk=pk)
    if placed.entry_id:
        return redirect(me.url("night", placed.entry_id))
    if placed.refusal:
        messages.error(request, placed.refusal)
        return redirect(me.url("nights"))
    return render(request, "downtime/order.html", {"order": placed})


@page(STORYTELLERS, post_only=True)
def pause(request: HttpRequest, me: Member) -> HttpResponse:
    form = PauseForm(request.POST)

    def change() -> Done:
        paused = form.cleaned_data["paused"]
        calendar.set_paused(me, paused=paused)
        return Done(me.url("nights"), f"The schedule is {'paused' if paused else 'running'}.")

    return press(request, me, change, back=me.url("nights"), form=form)


@page(SCENE_RUNNERS, post_only=True)
def hold(request: HttpRequest, me: Member) -> HttpResponse:
    form = HoldForm(request.POST)

    def begin() -> Done:
        opened = calendar.open_hold(me, form.cleaned_data["label"])
        return Done(me.url("nights"), f"The schedule waits for “{opened}”.")

    return press(request, me, begin, back=me.url("nights"), form=form)


@page(SCENE_RUNNERS, post_only=True)
def close_hold(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    def end() -> Done:
        calendar.close_hold(me, pk)
        return Done(me.url("nights"), "Closed. Any night that was waiting turns within a minute.")

    return press(request, me, end, back=me.url("nights"))
