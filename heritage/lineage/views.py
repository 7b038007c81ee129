import secrets
from random import Random
from typing import Any

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Member, System
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import number, searched
from heritage.cards.box import the_box
from heritage.lineage import arriving, seeing
from heritage.lineage.drawing import lines_of
from heritage.lineage.forms import ArrivalForm, SireForm
from heritage.lineage.reading import Kindred, Stock, key_of, stock_of
from heritage.lineage.rules.descent import forebears
from heritage.lineage.sifting import stock_in_question, stock_like, unlinked, unplaced
from heritage.lineage.siring import record_sire
from sheets.creation.views import FACTS, facts
from sheets.traits.display import sections

HINTS_SHOWN, UNPLACED_SHOWN, SUGGESTED = 12, 30, 12


@page(EVERYONE, system=System.HERITAGE)
def book(request: HttpRequest, me: Member) -> HttpResponse:
    hers = Q(player=me)
    if me.is_storyteller:
        stock = stock_in_question(me, hers, unlinked(me), HINTS_SHOWN)
    else:
        stock = stock_of(me.chronicle, hers)
    lines = lines_of(seeing.seen_by(me, stock))
    context: dict[str, Any] = {
        "lines": [line for line in lines if not line.folded],
        "folded": [line for line in lines if line.folded],
    }
    if me.is_storyteller:
        hints = [each for each in seeing.loose_ends(me, stock) if each.linked or each.suggested]
        sired = (her for key, her in stock.kindred.items() if stock.sire_of(key))
        placed = {her.character_id or 0 for her in (*sired, *(each.childe for each in hints))}
        first, count = unplaced(me, placed, UNPLACED_SHOWN)
        keys = {her.character_id: key for key, her in stock.kindred.items()}
        context |= {
            "hints": hints,
            "unplaced": [(keys.get(her.pk) or key_of(her.pk, None), her) for her in first],
            "unplaced_count": count,
        }
    return render(request, "heritage/lineage/book.html", context)


@page(STORYTELLERS, system=System.HERITAGE)
def bring(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    stock = stock_of(me.chronicle, Q(pk__in=()))
    her = stock.kindred.get(key_of(None, pk))
    if not (her and her.vampire and me.oversees(her.character_id)):
        raise Http404
    if her.character and request.method != "POST":
        return redirect(me.url("sheet", her.character.pk))
    vampire, dealt = her.vampire, arriving.suggest(me.chronicle, her, Random(secrets.randbits(64)))
    form = ArrivalForm(posted(request), dealt)

    def act() -> Done:
        character = arriving.bring_in(me, vampire, form.version())
        return Done(me.url("sheet", character.pk), f"{character} has entered the chronicle.")

    if response := submit(request, me, form, act):
        return response
    dealt = form.dealt() or dealt
    details = dealt.details | {"sire": arriving.sire_to_write(me, stock, her)}
    context = {
        "form": form,
        "her": her,
        "above": [stock.kindred[key].called for key in forebears(stock.played, her.key)],
        "boons": [the_box().boons[key].name for key in vampire.boons],
        "mortal": details["kind"] != "vampire",
        "facts": facts(me.chronicle.book, details, ("kind", *FACTS)),
        "traits": sections(me.chronicle, dealt.traits, details["generation"]),
    }
    return render(request, "heritage/lineage/bring.html", context)


@page(STORYTELLERS, system=System.HERITAGE)
def sire(request: HttpRequest, me: Member) -> HttpResponse:
    key = request.GET.get("childe", "")
    if request.method == "POST":
        stock = stock_of(me.chronicle)
    elif not key:
        stock = Stock()
    else:
        her = Q(pk=number(key.removeprefix("c")) or 0)
        stock = stock_in_question(me, her, unlinked(me).filter(her), 1)
    choices = seeing.choices_for(me, stock)
    form = SireForm(posted(request), me, choices, _as_it_stands(me, stock, choices, key))

    def act() -> Done:
        childe, sire = form.cleaned_data["childe"], form.cleaned_data["sire"]
        ticks = {name: form.cleaned_data[name] for name in ("known", "override")}
        record_sire(me, childe.key, sire.key if sire else None, **ticks, **form.why)
        said = f"is the childe of {sire.name}" if sire else "has no recorded sire now"
        return Done(me.url("lineage"), f"{childe.name} {said}.")

    return submit(request, me, form, act) or render(
        request, "heritage/lineage/sire.html", {"form": form}
    )


@page(STORYTELLERS, system=System.HERITAGE)
def suggest(request: HttpRequest, me: Member) -> HttpResponse:
    typed = searched(request)
    labels = seeing.choices_for(me, stock_like(me, typed.partition(" (")[0], SUGGESTED))
    found = [label for label in labels if typed.casefold() in label.casefold()]
    return JsonResponse({"names": found[:SUGGESTED]})


def _as_it_stands(
    me: Member, stock: Stock, choices: dict[str, Kindred], key: str
) -> dict[str, Any]:
    """The childe that the address names, with her sire or the one that her sheet suggests."""
    labels = {her.key: label for label, her in choices.items()}
    if key not in labels:
        return {}
    hints = {each.childe.key: each.suggested for each in seeing.loose_ends(me, stock)}
    sire, link = stock.sire_of(key) or hints.get(key), stock.recorded.get(key)
    label = labels.get(sire.key) if sire else None
    return {"childe": labels[key], "sire": label, "known": bool(label and link and link.known)}
