"""The pages of the evening itself: the desk, the door and a player's own."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from chronicle import clock
from chronicle.members.access import EVERYONE, SCENE_RUNNERS, STAFF, page
from chronicle.models import Member
from chronicle.push.commands import command
from chronicle.push.streams import stream
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, press
from chronicle.web.paging import searched
from desk.games import door, forms, hands
from desk.games.boards import DESK, DOOR, EVENING, Boards, audience
from desk.games.models import Attendance, Game, Stage
from desk.games.passes import pass_of
from desk.games.people import people_among
from desk.games.reading import coming_up, fights_going, game_or_404, games_for, tonights
from desk.games.welcome import promised
from desk.waiting import waiting_for

HAND_MOVES = {"take": hands.take_hand, "put_back": hands.put_back_hand, "lower": hands.lower_hand}
UNKNOWN = "That is not something that this page does. Reload it."


@page(EVERYONE)
def tonight(request: HttpRequest, me: Member) -> HttpResponse:
    game = tonights(me)
    if game and me.is_staff:
        return redirect(me.url("game_desk", game.pk))
    context: dict[str, Any] = {"game": game, "pass": pass_of(request, me)}
    if game:
        context["board"] = Boards(game).html(EVENING, me)
    else:
        context |= _between_games(me)
    return render(request, "desk/games/tonight.html", context)


@page(STAFF)
def desk(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    game = game_or_404(me, pk)
    context = {
        "game": game,
        "fights": fights_going(me),
        "waiting": [each for each in waiting_for(me) if each.url != request.path],
    }
    if "aside" in request.GET:
        return render(request, "desk/games/aside.html", context)
    return render(request, "desk/games/desk.html", context | {"board": Boards(game).html(DESK, me)})


@page(SCENE_RUNNERS)
def door_page(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    game = game_or_404(me, pk)
    boards, query = Boards(game), searched(request)
    searches = not boards.lists_everyone and game.has_begun
    context = {
        "game": game,
        # As she types, the page takes only what was found.
        "board": "" if request.headers.get("HX-Target") == "others" else boards.html(DOOR, me),
        "does": promised(me.chronicle),
        "searches": searches,
        "query": query,
        "others": boards.unlisted(me, query) if searches and query else [],
    }
    return render(request, "desk/games/door.html", context)


@page(EVERYONE)
def follow(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    game, view = game_or_404(me, pk), EVENING
    if me.is_staff:
        view = DOOR if "door" in request.GET and me.runs_scenes else DESK
    html = Boards(game).html(view, me)
    return stream(request, me, audiences=[audience(view, me)], version=game.version, html=html)


@page(SCENE_RUNNERS, post_only=True)
def door_command(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    game, do = game_or_404(me, pk), request.POST.get("do")

    def act() -> None:
        if do == "check_in":
            said = forms.cleaned(forms.CheckInForm(request.POST))
            door.check_in(me, game, Member(pk=said["member"]), said["character"])
        elif do in ("walk_in", "visitor"):
            said = forms.cleaned(forms.GuestForm(request.POST))
            door.admit_guest(
                me,
                game,
                said["name"],
                visitor=do == "visitor",
                home=said["home"],
                character_id=said["character"],
            )
        elif do == "undo":
            row = forms.cleaned(forms.RowForm(request.POST))["row"]
            if not (attendance := Attendance.objects.filter(game=game, pk=row).first()):
                raise Refusal("Nobody at this game has that check-in.")
            door.undo_check_in(me, attendance)
        else:
            raise Refusal(UNKNOWN)

    return command(request, me, act, back=me.url("game_door", pk), draw=_drawing(me, game, DOOR))


@page(EVERYONE, post_only=True)
def floor_command(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    game, do = game_or_404(me, pk), request.POST.get("do", "")
    if me.is_staff and not me.runs_scenes:
        raise PermissionDenied("An auditor can follow the desk, but takes no part.")

    def act() -> None:
        if do == "raise":
            hands.raise_hand(me, game, **forms.cleaned(forms.HandForm(request.POST)))
        elif do in HAND_MOVES:
            HAND_MOVES[do](me, game, forms.cleaned(forms.RowForm(request.POST))["row"])
        elif do == "earner":
            door.choose_earner(me, game, forms.cleaned(forms.RowForm(request.POST))["row"])
        else:
            raise Refusal(UNKNOWN)

    draw = _drawing(me, game, DESK if me.is_staff else EVENING)
    return command(request, me, act, back=me.url("tonight"), draw=draw)


def _between_games(me: Member) -> dict[str, Game | None]:
    lately = games_for(me).filter(stage=Stage.ENDED, ended_at__gte=clock.now() - timedelta(days=2))
    return {
        "next": coming_up(me).filter(stage=Stage.PLANNED).first(),
        "last": lately.order_by("starts").last() if me.runs_scenes else None,
    }


def _drawing(me: Member, game: Game, view: str) -> Callable[[], str]:
    return lambda: Boards(game_or_404(me, game.pk)).html(view, me)


@page(EVERYONE)
def scanned(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    """Where a pass leads. Opening it changes nothing, since a camera may open it unasked."""
    if not me.runs_scenes:
        if pk == me.pk and request.method == "GET":
            return redirect(me.url("tonight"))
        raise PermissionDenied("This is someone's pass. A narrator scans it at the door.")
    member = get_object_or_404(me.chronicle.members, pk=pk, active=True)
    if request.method == "POST":
        form = forms.ScanForm(request.POST)

        def act() -> Done:
            game, character = Game(pk=form.cleaned_data["game"]), form.cleaned_data["character"]
            return Done(request.path, door.check_in(me, game, member, character))

        return press(request, me, act, back=request.path, form=form)
    context: dict[str, Any] = {"member": member, "does": promised(me.chronicle)}
    if game := tonights(me):
        (person,) = people_among(Member.objects.filter(pk=pk), me, game)
        context |= {"game": game, "person": person}
    else:
        context |= _between_games(me)
    return render(request, "desk/games/scanned.html", context)
