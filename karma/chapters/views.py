"""The Karma page, and a page for each chapter."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member, System
from chronicle.web.paging import newest_first
from karma.auction.models import Auction
from karma.auction.reading import tables_for
from karma.cards.models import Prize, PrizeStage
from karma.cards.reading import prizes_for
from karma.cards.rules.wording import text_of
from karma.chapters import reading
from karma.chapters.forms import NoteForm
from karma.chapters.models import LOOSE, Chapter, Fate, Stage
from karma.tokens.reading import nominations_for, not_yet_dealt, one_each, playing, tallies
from karma.tokens.rules import Tally
from sheets.characters.models import GONE
from sheets.characters.reading import characters_for, still_played_by
from sheets.roster.naming import name_for
from sheets.tokens.reading import tokens_held

CHAPTERS_ON_A_PAGE = 12


@page(EVERYONE, system=System.KARMA)
def hub(request: HttpRequest, me: Member) -> HttpResponse:
    latest = reading.latest_chapter(me.chronicle_id)
    current = latest if latest and latest.stage != Stage.CLOSED else None
    own = list(still_played_by(me))
    gains = list(reading.gains_for(me).filter(Q(stage__in=LOOSE) | Q(chapter=current)))
    gains.sort(key=lambda each: (not each.is_loose, each.character.name, each.pk))
    won = Prize.objects.filter(stage=PrizeStage.WON, character__in=characters_for(me))
    won = won.exclude(character__state__in=GONE).select_related("character").order_by("pk")
    closed = reading.chapters_of(me.chronicle_id).filter(stage=Stage.CLOSED)
    tables = list(tables_for(me, current)) if current else []
    context: dict[str, Any] = {
        "chapter": current,
        "latest": latest,
        "stages": Stage.choices,
        "story_closed": not current and reading.story_is_closed(me.chronicle_id),
        "karma": me.chronicle.book.karma,
        "own": own,
        "gains": gains,
        "loose": [each for each in gains if each.is_loose],
        "unproposed": [each for each in gains if each.stage == Fate.NOTED],
        "form": NoteForm(None, me) if current and (own or me.runs_scenes) else None,
        "prizes": _cards(me, list(won)),
        "tables": tables,
        "bidding_is_over": bool(tables) and all(each.over for each in tables),
        "carried": _carried_tables(me),
        "page": newest_first(request, closed, size=CHAPTERS_ON_A_PAGE),
    }
    if me.chronicle.book.karma.uses_tokens:
        context |= _tokens(me, latest)
        context["owed"] = bool(current and not_yet_dealt(current).filter(player=me).exists())
    return render(request, "karma/chapters/hub.html", context)


@page(EVERYONE, system=System.KARMA)
def chapter(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(reading.chapters_of(me.chronicle_id), pk=pk)
    context = {
        "chapter": found,
        "gains": reading.gains_for(me).filter(chapter=found).order_by("character__name", "pk"),
        "prizes": _cards(me, prizes_for(me, found)),
        "tables": tables_for(me, found),
        "nominations": _nominations(me, found),
    }
    return render(request, "karma/chapters/chapter.html", context)


def _carried_tables(me: Member) -> list[Auction]:
    """Those still under way in a chapter that was closed over them."""
    tables = Auction.objects.filter(chronicle=me.chronicle, over=False, chapter__stage=Stage.CLOSED)
    return list((tables if me.is_staff else tables.filter(players=me)).order_by("pk"))


def _tokens(me: Member, latest: Chapter | None) -> dict[str, Any]:
    played = playing(me.chronicle_id).filter(pk__in=characters_for(me)).order_by("name")
    players = one_each(played)
    members = {me.pk, *players}
    if latest:
        found = tallies(latest, members)
    else:
        held = tokens_held(members)
        found = {pk: Tally(held.get(pk, 0)) for pk in members}
    rows = sorted(((her, found[pk]) for pk, her in players.items()), key=lambda row: row[0].name)
    return {
        "tally": found[me.pk] if me.pk in players or found[me.pk].held else None,
        "stacks": rows if me.is_staff else [],
        "played": played if me.is_staff and latest else [],
        "nominations": _nominations(me, latest) if latest else [],
    }


def _nominations(me: Member, found: Chapter) -> list[tuple[str, str, str]]:
    return [
        (name_for(me, each.character), name_for(me, each.to), each.why)
        for each in nominations_for(me, found)
    ]


def _cards(me: Member, prizes: list[Prize]) -> list[dict[str, Any]]:
    book = me.chronicle.book
    return [
        {"prize": each, "card": each.tarot, "text": text_of(book, each.tarot)} for each in prizes
    ]
