"""A storyteller character in under a minute: dealt, looked over, and kept or dealt again."""

import secrets
from random import Random

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, submit
from sheets.characters.models import Character
from sheets.characters.services import create_character
from sheets.creation.choices import Choices
from sheets.creation.dealing import NEONATE, Dealt, any_name, deal
from sheets.creation.forms import DealtForm
from sheets.creation.views import FACTS, facts
from sheets.seats.reading import closed
from sheets.traits.display import sections

TRIES_AT_A_NAME = 5


@page(STORYTELLERS)
def quick(request: HttpRequest, me: Member) -> HttpResponse:
    book = me.chronicle.book
    template, clan = request.GET.get("template", ""), request.GET.get("clan", "")
    template = template if template in book.creation.templates else ""
    clans = Choices(book, {}, for_staff=True).types if book.creation.powers else list(book.clans)
    clan = clan if clan in clans else ""
    dealt = _deal(me, template, clan)
    form = DealtForm(posted(request), dealt)

    def make() -> Done:
        character = create_character(me, form.version(), reason="A storyteller character")
        return Done(me.url("sheet", character.pk), f"{character} is in play.")

    if response := submit(request, me, form, make):
        return response
    dealt = form.dealt() or dealt
    context = {
        "form": form,
        "template": template,
        "templates": list(book.creation.templates),
        "clan": clan,
        "clans": clans,
        "facts": facts(book, dealt.details, ("kind", *FACTS)),
        "traits": sections(me.chronicle, dealt.traits, dealt.details["generation"]),
    }
    return render(request, "sheets/creation/quick.html", context)


def _deal(me: Member, template: str, clan: str) -> Dealt:
    chronicle, rng = me.chronicle, Random(secrets.randbits(64))
    chosen = chronicle.book.creation.templates.get(template, NEONATE)
    dealt = deal(
        chronicle.book, tuple(chronicle.systems), chosen, rng, clan=clan, closed=closed(chronicle)
    )
    names = [dealt.details["name"], *(any_name(rng) for _ in range(TRIES_AT_A_NAME))]
    rows = Character.rows_of(chronicle.pk).filter(name__in=names)
    taken = set(rows.values_list("name", flat=True))
    dealt.details["name"] = next((name for name in names if name not in taken), "")
    return dealt
