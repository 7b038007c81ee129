"""The lobby, a legacy's page, and the buttons on both."""

from collections import Counter
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Count, Max, OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import EVERYONE, SCENE_RUNNERS, page
from chronicle.models import Member, Role, System
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import in_order, searched
from heritage.campaign import reading as campaign
from heritage.cards.box import the_box
from heritage.matches import seats, services
from heritage.matches.forms import LegacyForm, MatchForm, SeatForm
from heritage.matches.listing import Listed
from heritage.matches.models import UNDER_WAY, Legacy, Match, Stage, Vampire, may_play
from heritage.matches.reading import ancillae_of, chair_of, matches_in

PLAYERS = (*SCENE_RUNNERS, Role.PLAYER)


@page(EVERYONE, system=System.HERITAGE)
def lobby(request: HttpRequest, me: Member) -> HttpResponse:
    if request.method == "POST" and not may_play(me):
        raise PermissionDenied("An auditor only watches.")
    form = LegacyForm(posted(request))

    def start() -> Done:
        return Done(me.url("legacy", services.open_legacy(me, form.cleaned_data["name"]).pk))

    if response := submit(request, me, form, start):
        return response
    under_way = matches_in(me.chronicle_id).filter(stage__in=UNDER_WAY).order_by("-changed_at")
    games = [Listed(me, match) for match in under_way]
    hers = [each for each in games if each.hers and each.hers.accepted]
    raised = Vampire.objects.filter(legacy=OuterRef("pk")).values("legacy")
    legacies = (
        Legacy.objects.filter(Q(practice=False) | Q(host=me), chronicle=me.chronicle_id)
        .annotate(
            played=Count("matches", filter=Q(matches__stage=Stage.OVER)),
            raised=Subquery(raised.annotate(n=Count("pk")).values("n")),
            last=Max("matches__changed_at", default=Max("opened_at")),
        )
        .select_related("host")
        .order_by("-last", "-pk")
    )
    listed = in_order(request, legacies, size=20)
    # Each legacy has its own campaign: link to one that she is playing, or else to the latest.
    stories = [*(each.match.legacy for each in hers if each.match.campaign_game), *listed]
    context = {
        "form": form,
        "plays": may_play(me),
        "box": the_box(),
        "hers": sorted(hers, key=lambda each: not each.her_move),
        "invitations": [each for each in games if each.invited or each.may_join],
        "practising": any(each.match.legacy.practice for each in hers),
        "page": listed,
        "story": stories[0] if stories else None,
        "under_way": {each.match.legacy_id for each in games},
    }
    return render(request, "heritage/matches/lobby.html", context)


@page(PLAYERS, system=System.HERITAGE, post_only=True)
def learn(request: HttpRequest, me: Member) -> HttpResponse:
    back = me.url("heritage")
    return press(request, me, lambda: Done(Listed(me, services.learn(me)).url), back=back)


@page(EVERYONE, system=System.HERITAGE)
def legacy(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    found = Legacy.objects.filter(chronicle=me.chronicle_id).select_related("host")
    legacy = get_object_or_404(found, pk=pk)
    legacy.chronicle = me.chronicle
    matches = matches_in(me.chronicle_id).filter(legacy=legacy).order_by("-number")
    games = [Listed(me, match) for match in matches]
    now = games.pop(0) if games and games[0].match.stage in UNDER_WAY else None
    if now and request.method == "GET" and request.GET.get("seating") == now.seating:
        return HttpResponse(status=204)
    begins = services.may_begin(me, legacy)
    if request.method == "POST" and not begins:
        raise PermissionDenied(f"Only those who play {legacy} start its games.")
    renaming = "name" in request.POST
    naming = LegacyForm(request.POST if renaming else None, initial={"name": legacy.name})
    form = MatchForm(
        None if renaming else posted(request),
        me,
        legacy,
        _last(games),
        request.GET,
        searched(request),
    )
    if request.GET.get("kind") == "campaign":
        form.initial["kind"] = "campaign"

    def rename() -> Done:
        services.rename(me, legacy, naming.cleaned_data["name"])
        return Done(me.url("legacy", pk), "The legacy is renamed.")

    def begin() -> Done:
        return Done(Listed(me, services.begin_match(me, legacy, **form.terms)).url)

    if response := submit(request, me, naming, rename) or submit(request, me, form, begin):
        return response
    box, ancillae = the_box(), ancillae_of(legacy)
    context: dict[str, Any] = {
        "legacy": legacy,
        "now": now,
        "begins": begins,
        "form": form,
        "naming": naming if services.may_rename(me, legacy) or renaming else None,
        "page": in_order(request, games, size=10),
        "players": _players(games),
        "box": box,
        "vampires": sorted(ancillae.items(), key=lambda each: (each[1].clan, each[1].name)),
    }
    if begins and not now:
        if number := campaign.next_game(legacy):
            context |= {"next_game": number, "next_title": campaign.title_of(number)}
        else:
            context["why_no_game"] = campaign.why_no_game(legacy)
    return render(request, "heritage/matches/legacy.html", context)


def _last(games: list[Listed]) -> Match | None:
    return games[0].match if games else None


def _players(games: list[Listed]) -> list[dict[str, Any]]:
    seats = [(c, game) for game in games for c in game.chairs if c.score is not None]
    played = Counter(chair.player for chair, _ in seats)
    won = Counter(chair.player for chair, game in seats if chair.score == game.best)
    ranked = sorted(played, key=lambda player: (-won[player], -played[player], player.pk))
    return [{"name": str(each), "played": played[each], "won": won[each]} for each in ranked]


@page(PLAYERS, system=System.HERITAGE, post_only=True)
def seat(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    match = get_object_or_404(matches_in(me.chronicle_id), pk=pk)
    form, back = SeatForm(request.POST), me.url("legacy", match.legacy_id)

    def act() -> Done:
        chair = form.cleaned_data["chair"]
        match form.cleaned_data["do"]:
            case "sit":
                seats.sit_down(me, match)
            case "computer":
                seats.seat_computer(me, match, chair)
            case "take_back":
                seats.take_back(me, match)
            case "again":
                return Done(Listed(me, services.play_again(me, match)).url)
            case "decline":
                seats.decline(me, match)
                return Done(me.url("heritage"), "Your seat is open to others.")
            case "hand_over":
                hers = chair_of(me, match)
                seats.hand_over(me, match, chair or (hers.pk if hers else 0))
                return Done(back, "The computer has taken that seat.")
            case _:
                seats.abandon(me, match)
                return Done(back, "The game is called off. The legacy is as it was.")
        return Done(Listed(me, Match.objects.get(pk=pk)).url)

    return press(request, me, act, back=back, form=form)
