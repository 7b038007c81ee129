"""A game's live page."""

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import HttpResponseClientRedirect

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member, System
from chronicle.push.commands import command, sent_in
from chronicle.push.streams import stream
from heritage.campaign.book import the_story
from heritage.matches import services
from heritage.matches.computing import answer
from heritage.matches.models import Match
from heritage.matches.reading import place_of
from heritage.table import boards, sitting
from heritage.table.boards import Board


class MoveForm(forms.Form):
    move = forms.CharField(max_length=200)
    stamp = forms.IntegerField()
    name = forms.CharField(required=False)


def _match(me: Member, pk: int) -> Match:
    found = Match.objects.filter(chronicle=me.chronicle_id).select_related("legacy")
    match = get_object_or_404(found, pk=pk)
    match.chronicle = me.chronicle
    return match


def _board(me: Member, match: Match) -> str:
    return "" if match.state is None else Board(match).html(place_of(me, match))


def _story_of(match: Match) -> dict[str, object]:
    if not (game := match.campaign_game):
        return {}
    story = the_story()
    chapter = story.chapters[story.chapter_of(game) - 1]
    return {"story": story.games[game - 1], "chapter": story.opens_chapter(game) and chapter}


@page(EVERYONE, system=System.HERITAGE)
def table(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    match = _match(me, pk)
    if match.state is None:
        return redirect(me.url("legacy", match.legacy_id))
    if request.method != "POST" and "HX-Request" in request.headers:
        # A page that htmx swaps in runs no script, and the table needs its own.
        return HttpResponseClientRedirect(me.url("heritage_match", pk))
    if request.method != "POST":
        seated = place_of(me, match) is not None
        context = {"match": match, "board": _board(me, match), "seated": seated} | _story_of(match)
        return render(request, "heritage/table/table.html", context)

    def answered() -> Match:
        # After the command, so that the computer does not think under the chronicle's lock.
        if (now := _match(me, pk)).waits_for_id:
            return now
        answer(now, me)
        return _match(me, pk)

    reply = command(
        request,
        me,
        lambda: _obey(me, match, request.POST),
        back=me.url("heritage_match", pk),
        draw=lambda: _board(me, answered()),
    )
    if "X-Live" not in request.headers:
        answered()
    return reply


def _obey(me: Member, match: Match, posted: QueryDict) -> None:
    sent = sent_in(MoveForm(posted))
    services.make_move(me, match, sitting.read(sent["move"], sent["name"]), stamp=sent["stamp"])


@page(EVERYONE, system=System.HERITAGE)
def follow(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    match = _match(me, pk)
    audiences = [boards.audience_of(me.pk), boards.ONLOOKER]
    version = boards.version_of(match)
    return stream(request, me, audiences=audiences, version=version, html=_board(me, match))
