"""The storytellers' list of hidden Obligations."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import STORYTELLERS, page
from chronicle.models import Member, System
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import newest_first
from karma.chapters import hiding
from karma.chapters.forms import HideForm, WordsForm
from karma.chapters.reading import ever_hidden_for, hidden_for
from sheets.characters.reading import played_by

ON_A_PAGE = 40


@page(STORYTELLERS, system=System.KARMA)
def index(request: HttpRequest, me: Member) -> HttpResponse:
    form = HideForm(posted(request), me)

    def act() -> Done:
        hiding.hide(me, form.character, form.thing, note=form.cleaned_data["note"])
        return Done(me.url("hidden_obligations"), "It is written down, and hidden.")

    if response := submit(request, me, form, act):
        return response
    # Her own characters' are hers to read too, but only if she asks for the spoiler.
    spoil = "own" in request.GET
    past = "past" in request.GET
    hidden = ever_hidden_for(me).exclude(pk__in=hidden_for(me)) if past else hidden_for(me)
    hidden = hidden if spoil else hidden.exclude(character__player=me)
    context = {
        "form": form,
        "past": past,
        "page": newest_first(request, hidden, size=ON_A_PAGE),
        "spoiler": not spoil and played_by(me).exists(),
    }
    return render(request, "karma/chapters/hidden.html", context)


@page(STORYTELLERS, system=System.KARMA)
def one(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    hidden = get_object_or_404(ever_hidden_for(me), pk=pk)
    form = WordsForm(posted(request))
    form.fields["reason"].help_text = "Optional. Her player reads them only if it is revealed."

    def act() -> Done:
        if request.POST.get("do") == "strike":
            hiding.strike(me, hidden, **form.cleaned_data)
            return Done(me.url("hidden_obligations"), "It is struck out.")
        hiding.reveal(me, hidden, **form.cleaned_data)
        return Done(me.url("hidden_obligations"), f"It is on {hidden.character}'s sheet.")

    if response := submit(request, me, form, act):
        return response
    context = {"form": form, "hidden": hidden, "still": hidden_for(me).filter(pk=pk).exists()}
    return render(request, "karma/chapters/reveal.html", context)
