"""A storyteller begins, ends and closes a chapter, and closes the whole story."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import STORYTELLERS, page
from chronicle.models import Member, System
from chronicle.web.acts import Done, posted, submit
from karma.auction.reading import tables_for
from karma.chapters import reading, services
from karma.chapters.forms import CloseForm, TitleForm, WordsForm
from karma.tokens.models import Ration
from karma.tokens.reading import playing, ungiven


@page(STORYTELLERS, system=System.KARMA)
def begin(request: HttpRequest, me: Member) -> HttpResponse:
    form = TitleForm(posted(request))

    def act() -> Done:
        begun = services.begin_chapter(me, form.cleaned_data["title"])
        return Done(me.url("karma"), f"{begun} has begun.")

    if response := submit(request, me, form, act):
        return response
    latest = reading.latest_chapter(me.chronicle_id)
    context = {
        "form": form,
        "number": latest.number + 1 if latest else 1,
        "players": playing(me.chronicle_id).values("player").distinct().count(),
        "karma": me.chronicle.book.karma,
    }
    return render(request, "karma/chapters/begin.html", context)


@page(STORYTELLERS, system=System.KARMA)
def end(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    chapter = get_object_or_404(reading.chapters_of(me.chronicle_id), pk=pk)
    form = TitleForm(posted(request), initial={"title": chapter.title})

    def act() -> Done:
        services.end_chapter(me, chapter, title=form.cleaned_data["title"])
        return Done(me.url("karma"), "Its story is over. Now settle what was gained.")

    if response := submit(request, me, form, act):
        return response
    context = {"form": form, "chapter": chapter, "karma": me.chronicle.book.karma}
    return render(request, "karma/chapters/end.html", context)


@page(STORYTELLERS, system=System.KARMA)
def close(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    chapter = get_object_or_404(reading.chapters_of(me.chronicle_id), pk=pk)
    form = CloseForm(posted(request))

    def act() -> Done:
        services.close_chapter(me, chapter, **form.cleaned_data)
        return Done(me.url("karma"), f"{chapter} is closed.")

    if response := submit(request, me, form, act):
        return response
    context = {
        "form": form,
        "chapter": chapter,
        "left": services.loose_ends(chapter),
        "dealt": tables_for(me, chapter).exists(),
        "ungiven": sum(ungiven(Ration.objects.filter(chapter=chapter)).values()),
        "karma": me.chronicle.book.karma,
    }
    return render(request, "karma/chapters/close.html", context)


@page(STORYTELLERS, system=System.KARMA)
def story(request: HttpRequest, me: Member) -> HttpResponse:
    form = WordsForm(posted(request))

    def act() -> Done:
        # By the button that was drawn, so that a stale page cannot do the opposite.
        if "reopen" in request.POST:
            services.reopen_story(me, **form.cleaned_data)
            return Done(me.url("karma"), "The story is open again.")
        services.close_story(me, **form.cleaned_data)
        return Done(me.url("karma"), "The chronicle's story is closed.")

    if response := submit(request, me, form, act):
        return response
    context = {
        "form": form,
        "closed": reading.story_is_closed(me.chronicle_id),
        "current": reading.current_chapter(me.chronicle_id),
        "carried": reading.loose_gains(me.chronicle_id).exists(),
        "hidden": reading.hidden_for(me).exclude(character__player=me).order_by("pk"),
    }
    return render(request, "karma/chapters/story.html", context)
