"""The calendar, and each game's own page."""

from typing import Any

from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from chronicle.members.access import EVERYONE, SCENE_RUNNERS, STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import in_order, searched
from desk.games import arrivals, door_list, feed, forms, people, planning
from desk.games.models import Answer, Feed, Reply
from desk.games.month import month_for
from desk.games.reading import coming_up, game_or_404, games_for, present_at
from sheets.characters.reading import still_played_by

AHEAD = 20
REPLIED = {
    Answer.YES: "You are expected.",
    Answer.MAYBE: "Noted: you may come.",
    Answer.NO: "Noted: you are not coming.",
}


@page(EVERYONE)
def calendar(request: HttpRequest, me: Member) -> HttpResponse:
    ahead = list(coming_up(me)[:AHEAD])
    hers = Reply.objects.filter(member=me, game__in=coming_up(me))
    replies = {each.game_id: each for each in hers}
    past = games_for(me).exclude(pk__in=coming_up(me)).order_by("-starts", "-pk")
    context: dict[str, Any] = {
        "month": month_for(me, request.GET.get("month", "")),
        "ahead": [(game, replies.get(game.pk)) for game in ahead],
        "page": in_order(request, past, size=10),
        "own": list(still_played_by(me)),
    }
    if token := Feed.objects.filter(member=me).values_list("token", flat=True).first():
        context["feed"] = link = request.build_absolute_uri(reverse("calendar_feed", args=[token]))
        context["webcal"] = f"webcal:{link.partition(':')[2]}"
    return render(request, "desk/games/calendar.html", context)


@page(EVERYONE, post_only=True)
def renew_feed(request: HttpRequest, me: Member) -> HttpResponse:
    def act() -> Done:
        feed.renew_feed(me)
        return Done(me.url("games"), "Your calendar address is ready. Any earlier one has stopped.")

    return press(request, me, act, back=me.url("games"))


@require_safe
def calendar_feed(request: HttpRequest, token: str) -> HttpResponse:
    if not token.isprintable():
        raise Http404
    feeds = Feed.objects.filter(member__active=True, member__user__is_active=True)
    member = get_object_or_404(feeds.select_related("member__chronicle"), token=token).member
    return HttpResponse(
        feed.calendar_for(member, request.build_absolute_uri),
        content_type="text/calendar; charset=utf-8",
        headers={"Cache-Control": "private, no-cache", "X-Robots-Tag": "noindex"},
    )


@page(EVERYONE)
def game(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    game = game_or_404(me, pk)
    present, replies = present_at(game), people.replies_to(game)
    context: dict[str, Any] = {
        "game": game,
        "reply": replies.filter(member=me).first(),
        "own": list(still_played_by(me)),
        "here": present.filter(member=me).exists(),
    }
    if game.has_begun:
        context["came"] = present.count()
    else:
        context["tally"] = dict(replies.values_list("answer").annotate(Count("pk")))
    if me.is_staff and game.has_begun:
        query = searched(request)
        found = in_order(request, arrivals.matching(me, game, query), size=people.MOST_SHOWN)
        context |= {
            "page": found,
            "query": query,
            "present": door_list.company(me, map(arrivals.Arrival._make, found), me.url("home")),
        }
    elif me.is_staff:
        replied = Member.objects.filter(pk__in=replies.values("member"))
        context["people"] = people.people_among(replied, me, game)
    return render(request, "desk/games/game.html", context)


@page(EVERYONE, post_only=True)
def reply(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    game, form = game_or_404(me, pk), forms.ReplyForm(request.POST)
    back = me.url("games") if "listed" in request.GET else me.url("game", pk)

    def act() -> Done:
        answer = Answer(form.cleaned_data["answer"])
        planning.reply(me, game, answer, form.cleaned_data["character"])
        return Done(back, REPLIED[answer])

    return press(request, me, act, back=back, form=form)


@page(STORYTELLERS)
def write(request: HttpRequest, me: Member, pk: int | None = None) -> HttpResponse:
    game = None if pk is None else game_or_404(me, pk)
    form = forms.GameForm(posted(request), me.chronicle, game)

    def act() -> Done:
        announced = form.cleaned_data["announced"]
        if game:
            planning.change_game(me, game, form.plan, announced=announced)
            return Done(me.url("game", game.pk), "Saved.")
        made = planning.plan_game(me, form.plan, announced=announced)
        return Done(me.url("game", made.pk), "It is on the calendar.")

    context = {"game": game, "form": form}
    return submit(request, me, form, act) or render(request, "desk/games/write.html", context)


@page(SCENE_RUNNERS, post_only=True)
def stage(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    game, form = game_or_404(me, pk), forms.StageForm(request.POST)
    back = me.url("game", pk)

    def act() -> Done:
        do, announced = form.cleaned_data["do"], form.cleaned_data["announced"]
        if do == "open":
            planning.open_doors(me, game)
            return Done(me.url("game_door", pk), "The doors are open.")
        if do == "shut":
            planning.shut_doors(me, game)
            return Done(back, "The doors are shut again.")
        if do == "cancel":
            planning.cancel_game(me, game, announced=announced)
            return Done(back, "It is cancelled.")
        planning.restore_game(me, game, announced=announced)
        return Done(back, "It is back on the calendar.")

    return press(request, me, act, back=back, form=form)
