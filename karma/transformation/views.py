from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Member, System
from chronicle.rulebooks.schema import Rulebook
from chronicle.web.acts import Done, posted, submit
from karma.transformation import display, forms, reading, rules, services
from karma.transformation.models import Transformation
from sheets.characters.reading import character_or_404, forbid_unless, may_play, traits_of


def book_or_404(me: Member) -> Rulebook:
    if not me.chronicle.book.supernatural:
        raise Http404
    return me.chronicle.book


def _change(me: Member, pk: int) -> Transformation:
    return get_object_or_404(reading.transformations_for(me), pk=pk)


def _overseen(me: Member, pk: int) -> Transformation:
    change = _change(me, pk)
    forbid_unless(me.oversees(change.character_id))
    return change


@page(STORYTELLERS, system=System.KARMA)
def transform(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    book, character = book_or_404(me), character_or_404(me, pk)
    earlier = reading.latest_of(character)
    if earlier and (earlier.under_way or character.is_vampire) and request.method == "GET":
        return redirect(me.url("transformation", earlier.pk))
    its, type_name = rules.rules_of(book), request.GET.get("type", "")
    plan = rules.plan(book, type_name, "")
    form = forms.BeginForm(posted(request), initial={"seen": {"planned": plan.planned}})

    def act() -> Done:
        data = form.cleaned_data
        at_once, seen = data["pace"] == "once", data["seen"]["planned"]
        change = services.transform(
            me, character, type_name, data["passion"], at_once=at_once, seen=seen, **form.why
        )
        said = f"{character} is transformed." if at_once else "It has begun, in secret."
        return Done(me.url("transformation", change.pk), said)

    context = {
        "character": character,
        "form": form,
        "type_name": type_name if type_name in its.types and not its.lacks(type_name) else "",
        "types": [
            (name, its.types[name], its.lacks(name), urlencode({"type": name}))
            for name in sorted(its.types, key=str.casefold)
        ],
        "effects": display.effects(book, plan, traits_of(character)),
    }
    return submit(request, me, form, act) or render(
        request, "karma/transformation/begin.html", context
    )


@page(EVERYONE, system=System.KARMA)
def transformation(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    book, change = book_or_404(me), _change(me, pk)
    character, behind = change.character, me.oversees(change.character_id)
    forbid_unless(request.method != "POST" or (behind and me.is_storyteller))
    traits, progress = traits_of(character), change.progress
    effects = display.effects(book, progress, traits) if behind else []
    form = forms.StepForm(posted(request), effects)

    def act() -> Done:
        parts = progress.hidden if request.POST.get("do") == "all" else form.cleaned_data["parts"]
        services.reveal(me, change, parts, **form.why)
        return Done(me.url("transformation", pk), "It is on her sheet.")

    going = change.under_way and not character.is_gone
    may_choose = may_play(me, character) and (change.choosing or (behind and me.is_storyteller))
    owed = rules.owed(book, progress, traits) if going else []
    context = {
        "change": change,
        "character": character,
        "behind": behind,
        "steers": behind and me.is_storyteller and change.under_way,
        "going": going,
        "form": form,
        "effects": effects,
        "steps": reading.steps_of(change),
        "plans": reading.plans_of(change) if behind else [],
        "owed": display.choices_in_words(owed) if behind or change.choosing else "",
        "may_choose": may_choose,
        "outdated": behind and rules.plan(book, change.type_name, "").planned != progress.planned,
    }
    return submit(request, me, form, act) or render(
        request, "karma/transformation/transformation.html", context
    )


@page(EVERYONE, system=System.KARMA)
def choose(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    book, change = book_or_404(me), _change(me, pk)
    character = change.character
    forbid_unless(may_play(me, character))
    is_open = change.choosing or (me.is_storyteller and me.oversees(character.pk))
    is_open &= change.under_way and not character.is_gone
    choices = rules.owed(book, change.progress, traits_of(character)) if is_open else []
    form = forms.ChoiceForm(posted(request), book, choices)

    def act() -> Done:
        services.choose(me, change, form.picks)
        return Done(me.url("transformation", pk), "They are on her sheet.")

    context = {"change": change, "character": character, "form": form}
    return submit(request, me, form, act) or render(
        request, "karma/transformation/choose.html", context
    )


@page(STORYTELLERS, system=System.KARMA)
def replan(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    book, change = book_or_404(me), _overseen(me, pk)
    form = forms.PlanForm(posted(request), book, change)

    def act() -> Done:
        data = form.cleaned_data
        services.replan(me, change, data["type_name"], data["passion"], **form.why)
        return Done(me.url("transformation", pk), "The plan is changed.")

    context = {"change": change, "character": change.character, "form": form}
    return submit(request, me, form, act) or render(
        request, "karma/transformation/replan.html", context
    )


@page(STORYTELLERS, system=System.KARMA)
def abandon(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    book_or_404(me)
    change, form = _overseen(me, pk), forms.AbandonForm(posted(request))

    def act() -> Done:
        services.abandon(me, change, **form.why)
        return Done(me.url("transformation", pk), "It goes no further.")

    context = {"change": change, "character": change.character, "form": form}
    return submit(request, me, form, act) or render(
        request, "karma/transformation/abandon.html", context
    )
