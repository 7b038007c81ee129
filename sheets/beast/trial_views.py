"""The page of one test, and the list of sins that wait."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, STAFF, STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import in_order, searched
from sheets.beast import derangements, forms, reading, trials
from sheets.beast.models import Stage, Trial
from sheets.characters.reading import forbid_unless, may_tend
from sheets.rolls.reading import standing_of

MOVES = {"yield": trials.give_in, "leave": trials.walk_away, "call": trials.call_for}


def _back_to(me: Member, trial: Trial) -> Done:
    if reading.trials_for(me).filter(pk=trial.pk).exists():
        return Done(me.url("trial", trial.pk))
    # Wassail has just taken the sheet from her.
    return Done(me.url("home"), trial.verdict)


@page(EVERYONE, needs="beast")
def trial(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    trial, book = reading.trial_or_404(me, pk), me.chronicle.book
    character, form = trial.character, forms.VirtueForm(posted(request))
    forbid_unless(not form.is_bound or may_tend(me, character))

    def act() -> Done:
        said = {name: form.cleaned_data[name] for name in ("will", "shown")}
        return _back_to(me, trials.make_test(me, trial, form.hand, **said))

    if response := submit(request, me, form, act):
        return response
    her = standing_of(me.chronicle, character)
    will = (request.POST if form.is_bound else request.GET).get("will") == "on"
    form.initial["will"] = will
    test = reading.planned_test(book, her, trial, will=will)
    wanted = max(test.successes - trial.successes, 1)
    context = {
        "trial": trial,
        "character": character,
        "form": form,
        "her": her,
        "rules": book.beast,
        "test": test,
        "plan": test.plan,
        "virtue": her.called(test.virtue),
        "shown": reading.terms_of(trial, test),
        "wanted": wanted,
        "at_once": test.plan.odds.at_least(wanted),
        "spared": reading.spared_now(book, her, trial),
        "may_act": may_tend(me, character) and (me.runs_scenes or trial.stage != Stage.WAITING),
        "may_mark": me.is_storyteller and reading.may_leave_mark(book, trial),
        "rolls": list(trial.rolls.exclude(outcome="").order_by("-pk")),
    }
    return render(request, "sheets/beast/trial.html", context)


@page(EVERYONE, post_only=True, needs="beast")
def move(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    trial, form = reading.trial_or_404(me, pk), forms.MoveForm(request.POST)
    forbid_unless(may_tend(me, trial.character))

    def act() -> Done:
        moved = MOVES[form.cleaned_data["move"]](me, trial)
        if form.cleaned_data["move"] == "call":
            return Done(me.url("sins"), moved.verdict or f"{trial.character} can test now.")
        return _back_to(me, moved)

    return press(request, me, act, back=me.url("trial", pk), form=form)


@page(STORYTELLERS, needs="beast")
def overrule(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    trial = reading.trial_or_404(me, pk)
    form = forms.RulingForm(posted(request), initial={"shown": trial.stage})

    def act() -> Done:
        trials.overrule(me, trial, shown=form.cleaned_data["shown"], **form.why)
        return _back_to(me, trial)

    context = {"trial": trial, "character": trial.character, "form": form}
    return submit(request, me, form, act) or render(request, "sheets/beast/overrule.html", context)


@page(STORYTELLERS, needs="beast")
def mark(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    trial = reading.trial_or_404(me, pk)
    form = forms.MarkForm(posted(request), me.chronicle.book, trial)

    def act() -> Done:
        derangements.leave_mark(me, trial, **form.mark)
        return _back_to(me, trial)

    context = {"trial": trial, "character": trial.character, "form": form}
    return submit(request, me, form, act) or render(request, "sheets/beast/mark.html", context)


@page(STAFF, needs="beast")
def sins(request: HttpRequest, me: Member) -> HttpResponse:
    waiting, words = me.sift(reading.sins_waiting(me.chronicle_id)), searched(request)
    if words:
        waiting = waiting.filter(character__name__icontains=words)
    context = {"page": in_order(request, waiting, size=30), "words": words}
    return render(request, "sheets/beast/sins.html", context)
