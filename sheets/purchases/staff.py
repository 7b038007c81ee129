"""The pages on which a storyteller hands over a dot, or warns of a trait not being played."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, submit
from sheets.characters.reading import character_or_404
from sheets.purchases import earning, reading, reproofs, rules, shop
from sheets.purchases.forms import EarnForm, ReproofForm
from sheets.traits.display import trait_query


@page(STORYTELLERS)
def earn(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    book, character = me.chronicle.book, character_or_404(me, pk)
    buyer = reading.account_of(character).buyer
    key = shop.trait_asked(request, me.chronicle, buyer)
    if not rules.is_earned(book, key[0]):
        raise Http404
    of_the_court = rules.ware_of(book, key[0]) == "status"
    court = reading.others_known_to(me, character) if of_the_court else None
    form = EarnForm(posted(request), court)

    def hand_over() -> Done:
        terms = {"seen": form.cleaned_data["dots"], "override": form.cleaned_data["override"]}
        earning.earn(me, character, key, act=form.act, **terms, **form.why)
        where = me.url("trait", pk) + trait_query(*key)
        return Done(where, f"{character} has earned a dot of {key[1]}.")

    if response := submit(request, me, form, hand_over):
        return response
    dots = buyer.sheet.traits.get(key, 0) + buyer.earned.get(key, 0)
    context = {"character": character, "name": key[1], "dots": dots, "form": form}
    return render(request, "sheets/purchases/earn.html", context)


@page(STORYTELLERS)
def reprove(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    if not me.chronicle.book.karma.uses_xp:
        raise Http404
    character = character_or_404(me, pk)
    key = shop.trait_asked(request, me.chronicle, reading.account_of(character).buyer)
    form = ReproofForm(posted(request))

    def record() -> Done:
        step = form.cleaned_data["step"]
        reproofs.reprove(me, character, key, step, **form.why)
        return Done(me.url("xp", pk), f"{reproofs.TITLES[step].format(key[1])}.")

    if response := submit(request, me, form, record):
        return response
    reproof = reading.reproof_over(character, key)
    context = {"character": character, "name": key[1], "form": form}
    context["step"] = reproof.step if reproof else 0
    return render(request, "sheets/purchases/reprove.html", context)
