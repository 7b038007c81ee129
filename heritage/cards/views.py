"""Every card that is in play, in a new box or in one legacy."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member, System
from heritage.campaign.services import removed_from, unlocked_in
from heritage.cards.box import the_box
from heritage.cards.rules.shelves import KINDS, matching, shelves
from heritage.matches.models import Legacy
from heritage.matches.reading import ancillae_of

LONGEST_SEARCH = 100


@page(EVERYONE, system=System.HERITAGE)
def cards(request: HttpRequest, me: Member) -> HttpResponse:
    box, asked = the_box(), request.GET
    legacies = list(Legacy.objects.filter(chronicle=me.chronicle_id).order_by("name", "pk"))
    legacy = next((each for each in legacies if str(each.pk) == asked.get("legacy")), None)
    if asked.get("legacy") and not legacy:
        raise Http404
    ancillae = ancillae_of(legacy) if legacy else {}
    names = {key: each.name for key, each in ancillae.items()}
    words = asked.get("q", "")[:LONGEST_SEARCH].strip()
    whole = shelves(box, unlocked_in(legacy), removed_from(legacy)) if legacy else shelves(box)
    found = [replace(shelf, cards=matching(shelf, words, names)) for shelf in whole]
    counts = {kind: sum(len(s.cards) for s in found if s.kind == kind) for kind in KINDS}
    # A search opens on the first kind that it found.
    kind = asked["kind"] if asked.get("kind") in KINDS else next(filter(counts.get, KINDS), "")
    shown = [
        (shelf, [(key, card, ancillae.get(key)) for key, card in shelf.cards.items()])
        for shelf in found
        if shelf.kind == kind and shelf.cards
    ]
    context = {"box": box, "legacies": legacies, "legacy": legacy, "words": words}
    listing = {"counts": counts.items(), "kind": kind, "shown": shown}
    return render(request, "heritage/cards/cards.html", context | listing)
