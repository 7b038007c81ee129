from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.figures import Part
from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from sheets.characters.reading import (
    character_or_404,
    characters_for,
    forbid_unless,
    may_play,
    sheet_of,
)
from sheets.items import buying, reading, rules
from sheets.items.display import ware_card
from sheets.items.forms import BuyForm, RulingForm
from sheets.items.models import Answer, Requisition, Ware
from sheets.models import Character


def _deal(me: Member, character: Character, ware: Ware, way: str = "") -> dict[str, Any]:
    """The price and the rules as they stand now, for whoever is about to say yes."""
    chronicle, sheet, terms = me.chronicle, sheet_of(character), reading.terms_of(ware)
    price, ways = reading.price_of(chronicle, ware), reading.ways_to(chronicle, sheet, ware)
    return {
        "character": character,
        "ware": ware,
        "card": ware_card(chronicle, ware),
        "price": price,
        "sum": [Part("In her purse", character.purse), Part(ware.name, -price)],
        "ways": ways,
        "rating": ways.get(way, 0),
        "obstacles": reading.obstacles(chronicle, character, sheet, ware, way),
        "by_request": rules.needs_approval(chronicle.book, terms),
        "scene": rules.costs_a_scene(chronicle.book, terms),
    }


@page(EVERYONE)
def buy(request: HttpRequest, me: Member, pk: int, ware: int) -> HttpResponse:
    character = character_or_404(me, pk)
    forbid_unless(may_play(me, character))
    wanted = get_object_or_404(reading.wares_for(me), pk=ware)
    deal = _deal(me, character, wanted)
    form = BuyForm(posted(request), deal["ways"], wanted.access)

    def pay() -> Done:
        terms, tab = dict(form.cleaned_data), me.url("items", pk)
        if reason := terms.pop("regardless"):
            buying.sell_regardless(me, character, wanted, quoted=terms["quoted"], reason=reason)
        elif isinstance(buying.buy(me, character, wanted, **terms), Requisition):
            return Done(tab, f"Asked for {wanted}. Nothing is paid until a storyteller agrees.")
        return Done(tab, f"{wanted} is hers.")

    if response := submit(request, me, form, pay):
        return response
    waiting = reading.open_requests(me.chronicle_id).filter(character=character, ware=wanted)
    context = deal | {"form": form, "waiting": waiting.exists()}
    return render(request, "sheets/items/buy.html", context)


def _request_or_404(me: Member, pk: int) -> Requisition:
    hers = Requisition.objects.filter(character__in=characters_for(me)).exclude(answer="")
    return get_object_or_404(hers.select_related("character", "ware"), pk=pk)


@page(STORYTELLERS)
def requisition(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    asked, form = _request_or_404(me, pk), RulingForm(posted(request))

    def rule() -> Done:
        terms, tab = dict(form.cleaned_data), me.url("items", asked.character_id)
        if terms.pop("answer") == Answer.AGREED:
            buying.approve(me, asked, **terms)
            return Done(tab, f"{asked.character} has her {asked}.")
        buying.decline(me, asked, reason=terms["reason"], staff_note=terms["staff_note"])
        return Done(tab, f"Declined {asked}.")

    if response := submit(request, me, form, rule):
        return response
    context = _deal(me, asked.character, asked.ware, asked.way) | {"asked": asked, "form": form}
    return render(request, "sheets/items/requisition.html", context)


@page(EVERYONE, post_only=True)
def withdraw(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    asked = _request_or_404(me, pk)
    forbid_unless(may_play(me, asked.character))
    tab = me.url("items", asked.character_id)

    def take_back() -> Done:
        buying.withdraw(me, asked)
        return Done(tab, f"Withdrew the request for {asked}.")

    return press(request, me, take_back, back=tab)
