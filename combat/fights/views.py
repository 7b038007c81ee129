"""A fight's live pages."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from chronicle.journal import keys
from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.push.streams import stream
from chronicle.refusal import Refusal
from chronicle.web.acts import hash_of, key_of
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
    fight, refusal = fight_or_404(me, pk), None
    if me.is_staff and not me.runs_scenes:
        raise PermissionDenied("An auditor can follow a scene, but takes no part in it.")

    def act() -> bool:
        obey(me, fight, fields_of(request.POST))
        return True

    try:
        if not key_of(request):
            raise Refusal("The form arrived without its one-time key. Send it again.")
        keys.once(me, key_of(request), hash_of(request), act)
    except Refusal as error:
        refusal = error
    if "X-Live" not in request.headers:
        if refusal:
            messages.error(request, str(refusal))
        return redirect(me.url("fight", pk))
    return JsonResponse(
        {
            "html": Board(fight_or_404(me, pk)).html(viewer_of(me)),
            "refusal": str(refusal or ""),
            "overrule": isinstance(refusal, Ruled) and me.runs_scenes,
        }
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
