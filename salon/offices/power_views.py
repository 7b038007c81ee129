"""Using a power: choose it, choose whom, read what it will do, and act."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.rulebooks.chapters.offices import Power
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import in_order, number
from salon.boons.models import Boon
from salon.boons.reading import PUBLIC, all_boons, broken_for
from salon.offices import forms, overseeing, powers, rules, wielding
from salon.offices.court import office_url, sitting
from salon.offices.models import Term
from salon.offices.reading import decrees_for
from salon.status.models import Petition
from salon.status.petitions import Use, waits
from salon.status.rules import SECT
from sheets.models import Character
from sheets.roster.naming import name_for

BOONS = 20


@page(EVERYONE)
def use_power(request: HttpRequest, me: Member) -> HttpResponse:
    """Takes `term` and `power`, then `on` or `boon`. A `boon` alone finds the other two."""
    book, court = me.chronicle.book, sitting(me)
    played = wielding.played(me, court)
    if "term" in request.GET:
        played = [term for term in played if term.pk == number(request.GET["term"])]
    elif "boon" not in request.GET:
        wielders = [wielding.wielder(me, term, court) for term in played]
        return render(request, "salon/offices/powers.html", {"wielders": wielders})
    elif not (played := [term for term in played if rules.against_boons(book, term.office)]):
        return _nobody_to_punish(request, me)
    if not played:
        raise Http404
    term = played[0]
    name = request.GET.get("power") or rules.against_boons(book, term.office) or ""
    if not (power := rules.powers_of(book, term.office).get(name)):
        raise Http404
    context: dict[str, Any] = {
        "term": term,
        "name": name,
        "called": rules.power_called(book, name),
        "says": rules.in_words(book, power),
        "wielder": wielding.wielder(me, term, court),
        "cost": rules.price(book, name, power),
        "again": wielding.power_url(me, term, name),
        "back": office_url(me, term.office),
    }
    if power.grounds == "broken_boon":
        return _over_a_boon(request, me, term, power, context)
    if power.effect == "collect":
        return _act(request, me, term, power, context)
    picking = forms.TargetForm(request.GET if "on" in request.GET else None, me)
    if picking.is_valid():
        return _act(request, me, term, power, context, picking.cleaned_data["on"])
    return render(request, "salon/offices/choose.html", {**context, "form": picking})


def _nobody_to_punish(request: HttpRequest, me: Member) -> HttpResponse:
    if not me.is_storyteller:
        raise Http404
    _cited(request, me)
    messages.error(request, "Nobody in office can punish a broken boon. Appoint someone first.")
    return redirect(me.url("court"))


def _cited(request: HttpRequest, me: Member) -> Boon:
    boons = all_boons(me.chronicle_id)
    pk = number(request.GET["boon"]) or 0
    return get_object_or_404(me.readable(boons, PUBLIC, "debtor", "creditor"), pk=pk)


def _over_a_boon(
    request: HttpRequest, me: Member, term: Term, power: Power, context: dict[str, Any]
) -> HttpResponse:
    citable = broken_for(me).filter(PUBLIC).exclude(debtor=term.character)
    if "boon" in request.GET:
        boon = _cited(request, me)
        # A post goes on regardless, so that a second tap is shown the first one's result.
        if request.method == "POST" or citable.filter(pk=boon.pk).exists():
            context["cited"] = powers.cite(boon)
            return _act(request, me, term, power, context, boon.debtor, boon)
        context["refused"] = (
            "That boon has been punished already."
            if boon.punished
            else "That boon cannot be cited: it must be another's, broken, undisputed and public."
        )
    if on := request.GET.get("on", "").casefold():
        hers = [it.pk for it in citable if name_for(me, it.debtor).casefold() == on]
        citable = citable.filter(pk__in=hers)
        context["only_hers"] = True
    found = in_order(request, citable.order_by("-pk"), size=BOONS)
    boons = [(it, name_for(me, it.debtor), name_for(me, it.creditor)) for it in found]
    return render(request, "salon/offices/cite.html", {**context, "page": found, "boons": boons})


def _act(
    request: HttpRequest,
    me: Member,
    term: Term,
    power: Power,
    context: dict[str, Any],
    target: Character | None = None,
    boon: Boon | None = None,
) -> HttpResponse:
    name = context["name"]
    shown = wielding.preview(me, term, name, power, target)
    form = forms.PowerForm(posted(request), me, power, shown)

    def act() -> Done:
        asked = powers.use(me, term, name, target, boon=boon, **form.choices)
        done = shown.outcome or f"{term.character} has collected {shown.quote.gains}."
        return asked_or_done(me, asked, Done(me.url("court"), f"Done. {done}"))

    if response := submit(request, me, form, act):
        return response
    form.show_todays_price()
    if not (form.is_bound or shown.obstacles):
        any_trait = me.chronicle.book.group[SECT].title if power.effect == "grant" else ""
        trait = shown.traits[0][0] if shown.traits else any_trait
        if refused := powers.obstacle(me, term, name, target, boon, trait):
            shown = replace(shown, obstacles=[refused])
    asks = waits(me, term.character, Use("", "", "", strips=power.effect in rules.STRIPS))
    context |= {"form": form, "shown": shown, "boon": boon, "asks": asks}
    return render(request, "salon/offices/use.html", context)


@page(EVERYONE)
def overrule(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    decree = get_object_or_404(decrees_for(me), pk=pk, effect__in=rules.OVERRULABLE)
    book, under = me.chronicle.book, (decree.term.office, decree.term.clan)
    played = wielding.played(me, sitting(me))
    term = next((it for it in played if rules.oversees(book, it.office, it.clan, *under)), None)
    if not term:
        raise Http404
    form, back = forms.WordsForm(posted(request)), office_url(me, decree.term.office)

    def act() -> Done:
        asked = overseeing.overrule(me, term, decree, words=form.cleaned_data["reason"])
        return asked_or_done(me, asked, Done(back, f"The {decree.term} is overruled."))

    context = {
        "form": form,
        "term": term,
        "decree": decree,
        "called": rules.power_called(book, decree.power),
        "officer": name_for(me, decree.character),
        "target": name_for(me, decree.target) if decree.target else "",
        "gives_back": decree.effect in rules.STRIPS,
        "back": back,
    }
    return submit(request, me, form, act) or render(request, "salon/offices/overrule.html", context)


def asked_or_done(me: Member, asked: Petition | None, done: Done) -> Done:
    if asked:
        return Done(me.url("petition", asked.pk), "Sent to the storytellers to confirm.")
    return done
