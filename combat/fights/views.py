"""A fight's live pages."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.push.commands import command
from chronicle.push.streams import stream
from combat.fights import boards
from combat.fights.boards import Board
from combat.fights.commands import fields_of, obey
from combat.fights.invitations import invitation
from combat.fights.reading import fight_or_404, viewer_of
from combat.tracker.rules.play import Ruled


@page(EVERYONE)
def tracker(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    if request.method == "POST":
        return _command(request, me, pk)
    fight = fight_or_404(me, pk)
    context = {"fight": fight, "board": Board(fight).html(viewer_of(me))}
    if me.runs_scenes:
        context["invitation"] = invitation(request, me, fight)
    return render(request, "combat/tracker.html", context)


def _command(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    fight = fight_or_404(me, pk)
    if me.is_staff and not me.runs_scenes:
        raise PermissionDenied("An auditor can follow a scene, but takes no part in it.")
    with boards.answering():
        return command(
            request,
            me,
            lambda: obey(me, fight, fields_of(request.POST)),
            back=me.url("fight", pk),
            draw=lambda: boards.answer(fight_or_404(me, pk), viewer_of(me)),
            may_overrule=lambda refusal: isinstance(refusal, Ruled) and me.runs_scenes,
        )


@page(EVERYONE)
def screen(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    fight = fight_or_404(me, pk)
    context = {"fight": fight, "board": Board(fight).screen()}
    if me.runs_scenes:
        context["invitation"] = invitation(request, me, fight)
    return render(request, "combat/screen.html", context)


@page(EVERYONE)
def follow(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    fight = fight_or_404(me, pk)
    board = Board(fight)
    if "screen" in request.GET:
        audiences, html = [boards.SCREEN], board.screen()
    else:
        audiences, html = boards.audiences(me), board.html(viewer_of(me))
    return stream(request, me, audiences=audiences, version=fight.version, html=html)
