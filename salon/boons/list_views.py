"""The register, one character's account, and the web."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.web.forms import tidy
from chronicle.web.paging import in_order, newest_first, number, searched
from salon.boons import drawing, register, rules, seeing, web
from salon.boons.joins import waiting_for
from salon.boons.register import BY_PRIVACY, BY_STAGE, Filters
from salon.boons.totals import Totals
from salon.boons.wording import capital, show
from sheets.characters.acting import acting_as, switcher
from sheets.models import Character
from sheets.roster.naming import called, name_for, with_faces

ON_A_PAGE = 30


@page(EVERYONE)
def boons(request: HttpRequest, me: Member) -> HttpResponse:
    ranks = rules.ranks(me.chronicle.book.boons)
    offered = {"rank": ranks, "stage": list(BY_STAGE), "kept": list(BY_PRIVACY)}
    rank, stage, kept = (
        value if (value := request.GET.get(name, "")) in values else ""
        for name, values in offered.items()
    )
    filters = Filters(searched(request), rank, stage, kept, _in_address(request, me))
    found = newest_first(request, register.search(me, filters), size=ON_A_PAGE)
    context = {
        "page": found,
        "shown": [show(me, boon) for boon in found],
        "filters": filters,
        "filtered": any(filters),
        "of": filters.of and name_for(me, filters.of),
        "ranks": ranks,
        "stages": [(key, label) for key, (label, _) in BY_STAGE.items()],
        "privacies": [(key, label) for key, (label, _) in BY_PRIVACY.items()],
        "waiting": waiting_for(me),
    }
    return render(request, "salon/boons/register.html", context)


@page(EVERYONE)
def mine(request: HttpRequest, me: Member) -> HttpResponse:
    character = acting_as(request, me)
    context = switcher(me, character) | {"waiting": waiting_for(me)}
    if character:
        parted = with_faces(seeing.partings(me).filter(holder=character), "to")
        parted = parted.select_related("boon__debtor")
        context["account"] = register.account(me, character)
        context["passed_on"] = [
            (step, capital(name_for(me, step.boon.debtor)), name_for(me, step.to))
            for step in parted.order_by("-pk")[:ON_A_PAGE]
            if step.to
        ]
    return render(request, "salon/boons/mine.html", context)


@page(EVERYONE)
def who_owes_whom(request: HttpRequest, me: Member) -> HttpResponse:
    centre, typed = _in_address(request, me), tidy(request.GET.get("who", "").replace("\0", ""))
    if typed:
        try:
            centre = called(me, typed[:80])
        except Refusal as refusal:
            messages.error(request, str(refusal))
    context = _around(request, me, centre) if centre else _whole_town(request, me)
    context["typed"] = "" if centre else typed[:80]
    return render(request, "salon/boons/web.html", context)


def _around(request: HttpRequest, me: Member, centre: Character) -> dict[str, Any]:
    her, threads = web.Person(name_for(me, centre), centre.pk), web.threads_around(me, centre)
    return {
        "her": her,
        "page": in_order(request, web.pairs(threads), size=ON_A_PAGE),
        "drawing": drawing.around(her, threads) if threads else None,
    }


def _whole_town(request: HttpRequest, me: Member) -> dict[str, Any]:
    totals = Totals(me)
    summary, debts = totals.summary(), in_order(request, totals.debts, size=12)
    return {
        "her": None,
        "page": replace(debts, items=totals.tallied(debts.items)),
        "drawing": drawing.overview(summary) if totals.debts else None,
        "largest": summary.largest.items(),
    }


def _in_address(request: HttpRequest, me: Member) -> Character | None:
    if "of" not in request.GET:
        return None
    return get_object_or_404(seeing.known_characters(me), pk=number(request.GET["of"]) or 0)
