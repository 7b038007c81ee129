from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.dice.rules import odds
from chronicle.members.access import EVERYONE, page
from chronicle.models import Member, System
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import newest_first, searched
from downtime.holdings.reading import holder_name
from downtime.models import Site
from downtime.theft import rules, services
from downtime.theft.forms import HaulForm, TheftForm
from downtime.theft.models import Stage
from downtime.theft.reading import obstacle_for, thefts_for, unsettled
from sheets.characters.acting import acting_or_404, as_query
from sheets.characters.reading import forbid_unless, may_play
from sheets.rolls.reading import standing_of


@page(EVERYONE, system=System.HOLDINGS)
def steal(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    site = get_object_or_404(Site.rows_of(me.chronicle_id), pk=pk)
    character, form = acting_or_404(request, me), TheftForm(posted(request))
    forbid_unless(may_play(me, character))
    if site.retired and not form.is_bound:
        return render(request, "downtime/retired.html", {"ground": site})

    def break_in() -> Done:
        theft = services.steal(me, character, site, **form.cleaned_data)
        return Done(me.url("theft", theft.pk), "It is done. A storyteller will say what she got.")

    if response := submit(request, me, form, break_in):
        return response
    her = standing_of(me.chronicle, character)
    price = rules.price(me.chronicle.book, her)
    plan = price.test.plan if price and not price.test.thrown else None
    context = {
        "site": site,
        "character": character,
        "form": form,
        "price": price,
        "odds": odds(plan.count, plan.target) if plan and plan.count else None,
        "obstacle": obstacle_for(me.chronicle, character, her),
        "card": me.url("site", pk) + as_query(character),
    }
    return render(request, "downtime/theft/steal.html", context)


@page(EVERYONE, system=System.HOLDINGS)
def index(request: HttpRequest, me: Member) -> HttpResponse:
    thefts, query, stage = thefts_for(me), searched(request), request.GET.get("stage", "")
    stage = stage if stage in Stage.values else ""
    if stage:
        thefts = thefts.filter(stage=stage)
    for word in query.split():
        within = ("character__name", "site__name", "wanted", "card")
        thefts = thefts.filter(
            Q(*((f"{each}__icontains", word) for each in within), _connector=Q.OR)
        )
    context = {
        "page": newest_first(request, thefts, size=24),
        "query": query,
        "stage": stage,
        "stages": Stage.choices,
    }
    return render(request, "downtime/theft/thefts.html", context)


@page(EVERYONE, system=System.HOLDINGS)
def show(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    theft = get_object_or_404(thefts_for(me).select_related("site__holder"), pk=pk)
    form = HaulForm(posted(request), me)
    forbid_unless(me.is_storyteller or not form.is_bound)
    following = (
        me.sift(unsettled(me.chronicle_id)).exclude(pk=pk).first() if me.is_storyteller else None
    )

    def settle() -> Done:
        services.settle(me, theft, form.haul, staff_note=form.cleaned_data["staff_note"])
        onward = following if following and "next" in request.POST else theft
        return Done(me.url("theft", onward.pk), f"{theft.character}'s theft is settled.")

    if response := submit(request, me, form, settle):
        return response
    related = thefts_for(me).filter(Q(site=theft.site) | Q(character=theft.character))
    context = {
        "theft": theft,
        "form": form,
        "holder": holder_name(me, theft.site.holder),
        "following": following,
        "related": related.exclude(pk=pk).order_by("-pk")[:6],
    }
    return render(request, "downtime/theft/theft.html", context)
