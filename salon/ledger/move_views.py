"""Earning, losing and ceding a level. Each page shows what will happen before it does."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Member, System
from chronicle.web.acts import Done, posted, submit
from salon.ledger import ceding, holdings, services, staff
from salon.ledger.forms import AnswerForm, CedeForm, GrantForm, LoseForm, StandingForm, WhoForm
from salon.ledger.telling import sphere_query, sphere_url
from salon.ledger.views import sphere_asked
from sheets.characters.reading import character_or_404, forbid_unless, may_play, traits_of
from sheets.models import Character
from sheets.purchases.requests import NOT_HER_OWN, leaves_to_colleague
from sheets.purchases.rules import counts_once
from sheets.roster.naming import name_for
from sheets.seats import checks, rules
from sheets.seats.reading import bearing_on, holders, spheres_in_play


def _show(
    request: HttpRequest, name: str, character: Character, form: StandingForm, **more: object
) -> HttpResponse:
    form.catch_up()
    hers = form.standing.holding
    context = {"character": character, "form": form, "standing": form.standing, "hers": hers}
    context |= {"sphere": hers.sphere, "query": sphere_query(hers.sphere), **more}
    return render(request, f"salon/ledger/{name}.html", context)


@page(STORYTELLERS, system=System.INFLUENCE)
def earn(request: HttpRequest, me: Member) -> HttpResponse:
    chronicle = me.chronicle
    asking = WhoForm(request.GET or None, me, spheres_in_play(chronicle))
    if not asking.is_valid():
        return render(request, "salon/ledger/who.html", {"form": asking})
    character, sphere = asking.cleaned_data["who"], asking.cleaned_data["sphere"]
    standing = services.standing(chronicle, character, sphere)
    level = standing.holding.reach + 1
    everyone = bearing_on(chronicle, character.pk, sphere)
    broken = checks.against_rising(chronicle, character, sphere, everyone)
    form = GrantForm(posted(request), standing, barred=bool(broken))

    def hand_over() -> Done:
        paid, earned, _ = form.shown
        override = form.cleaned_data.get("override", False)
        staff.grant(me, character, sphere, seen=paid + earned + 1, override=override, **form.why)
        return Done(sphere_url(me, sphere), f"{character} has earned {sphere} {level}.")

    return submit(request, me, form, hand_over) or _show(
        request,
        "earn",
        character,
        form,
        level=level,
        broken=broken,
        seats=rules.seats_at(chronicle.book, level),
        free=rules.free_seats(chronicle.book, everyone, sphere, level),
        allowance=rules.allowance(chronicle.book, traits_of(character)),
        levels=sum(each.reach for each in everyone if each.character_id == character.pk) + 1,
        own=NOT_HER_OWN if leaves_to_colleague(me, character) else "",
    )


def _standing(request: HttpRequest, me: Member, character: Character) -> services.Standing:
    hers = holders(me.chronicle, among=[character.pk])
    return services.standing(me.chronicle, character, sphere_asked(request, me, hers))


@page(STORYTELLERS, system=System.INFLUENCE)
def lose(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = character_or_404(me, pk)
    form = LoseForm(posted(request), _standing(request, me, character))
    sphere = form.standing.holding.sphere

    def take() -> Done:
        unpaid = form.cleaned_data.get("loses") == "unpaid"
        told = staff.take(me, character, sphere, unpaid=unpaid, seen=form.shown, **form.why)
        return Done(sphere_url(me, sphere), told)

    return submit(request, me, form, take) or _show(request, "lose", character, form)


@page(EVERYONE, system=System.INFLUENCE)
def cede(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = character_or_404(me, pk)
    forbid_unless(may_play(me, character))
    form = CedeForm(posted(request), _standing(request, me, character), me)
    hers = form.standing.holding

    def give_up() -> Done:
        heir, note = form.cleaned_data["heir"], form.cleaned_data["note"]
        if not heir:
            told = ceding.cede(me, character, hers.sphere, seen=form.shown, note=note)
            return Done(sphere_url(me, hers.sphere), told)
        made = ceding.offer(me, character, hers.sphere, heir, seen=form.shown, note=note)
        return Done(me.url("cession", made.pk), f"{made} is offered to {name_for(me, heir)}.")

    return submit(request, me, form, give_up) or _show(
        request, "cede", character, form, no_heir=ceding.cannot_offer(character, hers)
    )


@page(EVERYONE, system=System.INFLUENCE)
def cession(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    offer = get_object_or_404(holdings.cessions_for(me), pk=pk)
    me.stand_aside(offer.character_id, offer.heir_id)
    form, heir, sphere = AnswerForm(posted(request)), offer.heir, offer.sphere
    gives, takes = may_play(me, offer.character), may_play(me, heir)
    if form.is_bound:
        forbid_unless(gives if request.POST.get("answer") == "withdraw" else takes)

    def answer() -> Done:
        if form.cleaned_data["answer"] == "withdraw":
            ceding.withdraw(me, offer)
            return Done(sphere_url(me, sphere), f"The offer of {offer} is withdrawn.")
        if form.cleaned_data["answer"] == "decline":
            ceding.decline(me, offer)
            return Done(me.url("ledger"), f"{heir} has declined {offer}.")
        level = ceding.accept(me, offer, seen=form.cleaned_data["earns"])
        told = f"{heir} has earned {sphere} {level}. {counts_once(me.chronicle.book)}"
        return Done(holdings.price_url(me, heir.pk, sphere), told)

    if response := submit(request, me, form, answer):
        return response
    context = {
        "offer": offer,
        "sphere": sphere,
        "query": sphere_query(sphere),
        "giver": name_for(me, offer.character),
        "heir": name_for(me, heir),
        "gives": gives,
        "takes": takes,
        "form": form,
    }
    # The terms show what the heir holds, which is not the giver's to know.
    if offer.is_open and (takes or me.is_staff):
        context["terms"] = ceding.terms_of(me.chronicle, offer, heir)
    return render(request, "salon/ledger/cession.html", context)
