from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Member, System
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.forms import ReasonForm, SeenField
from downtime.holdings import paying, reading, services
from downtime.holdings.rules import Tier, fief_price, majority
from downtime.models import Fief, Site
from downtime.rounds.reading import bank_of
from sheets.characters.acting import acting_as, acting_or_404, as_query, switcher
from sheets.characters.reading import forbid_unless, may_play
from sheets.models import Character

TIERS = [(tier.value, tier.label) for tier in Tier]


class ClaimForm(forms.Form):
    tier = forms.TypedChoiceField(choices=TIERS[1:], coerce=int)


class AmendForm(ReasonForm):
    tier = forms.TypedChoiceField(choices=TIERS, coerce=int, widget=forms.RadioSelect)
    banked = forms.IntegerField(label="Successes in her bank", min_value=0, max_value=9999)
    seen = SeenField()


def _player_at(request: HttpRequest, me: Member, pk: int) -> tuple[Character, Site, str]:
    site, character = (
        get_object_or_404(Site.rows_of(me.chronicle_id), pk=pk),
        acting_or_404(request, me),
    )
    forbid_unless(may_play(me, character))
    return character, site, me.url("site", pk) + as_query(character)


@page(EVERYONE, system=System.HOLDINGS, post_only=True)
def claim(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, site, card = _player_at(request, me, pk)
    form = ClaimForm(request.POST)

    def take() -> Done:
        tier = Tier(form.cleaned_data["tier"])
        services.claim_tier(me, character, site, tier, seen=request.POST.get("cost", ""))
        return Done(card, f"{character} is {tier.label} at {site}.")

    return press(request, me, take, back=card, form=form)


@page(EVERYONE, system=System.HOLDINGS, post_only=True)
def give_up(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, site, card = _player_at(request, me, pk)

    def let_go() -> Done:
        services.give_up_site(me, character, site)
        return Done(card, f"{site} stands open. {character} is still a Fixture there.")

    return press(request, me, let_go, back=card)


@page(STORYTELLERS, system=System.HOLDINGS)
def amend(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, site, card = _player_at(request, me, pk)
    bank = bank_of(character, site)
    now = {"tier": int(reading.tier_at(character, site)), "banked": bank.successes if bank else 0}
    form = AmendForm(posted(request), initial={**now, "seen": now})

    def save() -> Done:
        asked = form.cleaned_data
        seen = (asked["seen"]["tier"], asked["seen"]["banked"])
        tier, banked = Tier(asked["tier"]), asked["banked"]
        services.amend_place(me, character, site, tier=tier, banked=banked, seen=seen, **form.why)
        return Done(card, "Amended.")

    context = {"form": form, "site": site, "character": character, "card": card}
    return submit(request, me, form, save) or render(request, "downtime/amend.html", context)


@page(EVERYONE, system=System.HOLDINGS)
def fief(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    fiefs = Fief.rows_of(me.chronicle_id).select_related("district", "holder")
    ground, character = get_object_or_404(fiefs, pk=pk), acting_as(request, me)
    if request.method == "POST":
        forbid_unless(bool(character and may_play(me, character)))
        here = me.url("fief", pk) + as_query(character)

        def take() -> Done:
            assert character
            services.take_fief(me, character, ground, seen=request.POST.get("cost", ""))
            return Done(here, f"{character} holds {ground}.")

        return press(request, me, take, back=here)
    if ground.retired:
        return render(request, "downtime/retired.html", {"ground": ground})
    sites = list(ground.sites.filter(retired=False).select_related("holder").order_by("pk"))
    book = me.chronicle.book
    context = {
        "fief": ground,
        "cost": paying.cost(book, paying.due_from(book, character, fief_price(book))),
        "holder": reading.holder_name(me, ground.holder),
        "sites": [(site, reading.holder_name(me, site.holder)) for site in sites],
        "needed": majority(len(sites)),
        "obstacle": character and reading.fief_obstacle(book, character, ground),
    }
    return render(request, "downtime/fief.html", context | switcher(me, character))
