"""The Beast tab, and the acts that begin there."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.members.access import EVERYONE, STORYTELLERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import newest_first
from sheets.beast import derangements, forms, frenzy, reading, rules, sins
from sheets.beast.models import SPENT_VIRTUE, UNSETTLED, WASSAIL, Peril, Trial
from sheets.characters.reading import character_or_404, may_tend, tended_or_404
from sheets.conditions.services import conditions_of
from sheets.diablerie.reading import diableries_by
from sheets.models import Character, State
from sheets.rolls.reading import standing_of
from sheets.rolls.rules import rating_tonight

SHOWN = (*frenzy.PASSING, *frenzy.LASTING, SPENT_VIRTUE)


@page(EVERYONE, needs="beast")
def beast(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, book = character_or_404(me, pk), me.chronicle.book
    conditions = list(conditions_of(me.chronicle, character))
    her = standing_of(me.chronicle, character, conditions)
    trials = Trial.objects.filter(character=character).exclude(stage="")
    listed = {Peril.RAGE: book.beast.frenzy.rage, Peril.FEAR: book.beast.frenzy.fear}
    context = {
        "character": character,
        "her": her,
        "rules": book.beast,
        "may_act": may_tend(me, character) and not character.is_gone,
        "asleep": character.state == State.TORPOR,
        "virtues": [
            (her.called(name), sum(part.amount for part in rating_tonight(book, her, name)))
            for name in book.group["virtues"].names
        ],
        "hungry": rules.is_hungry(book, her),
        "hungry_below": rules.hungry_below(book, her),
        "afflictions": [
            (each, frenzy.may_end(me, character, each)) for each in conditions if each.kind in SHOWN
        ],
        "at_the_brink": not her.humanity and all(each.kind != WASSAIL for each in conditions),
        "perils": [
            (
                peril,
                rules.virtue_for(peril),
                [
                    (name, trigger, rules.plan_test(book, her, peril, trigger.level).plan.target)
                    for name, trigger in sorted(triggers.items(), key=lambda each: each[1].level)
                ],
            )
            for peril, triggers in listed.items()
        ],
        "ladder": rules.ladder(book, her),
        "derangements": [
            (name, book.beast.derangements.tied.get(name, "none"))
            for name in reading.derangements_of(her, conditions)
        ],
        "unsettled": trials.filter(stage__in=UNSETTLED).order_by("pk")[:40],
        "page": newest_first(request, trials.exclude(stage__in=UNSETTLED), size=10),
        "diableries": me.sift(diableries_by(character), "victim")[:10] if me.is_staff else (),
    }
    return render(request, "sheets/beast/beast.html", context)


def _provoked(me: Member, character: Character, form: forms.ProvokeForm) -> Done:
    said = form.cleaned_data
    trial = frenzy.provoke(me, character, Peril(said["peril"]), said["cause"], level=said["level"])
    return Done(me.url("trial", trial.pk))


@page(EVERYONE, post_only=True, needs="beast")
def provoke(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, form = tended_or_404(me, pk), forms.ProvokeForm(request.POST)
    back = me.url("beast", pk)
    return press(request, me, lambda: _provoked(me, character, form), back=back, form=form)


@page(EVERYONE, needs="beast")
def provoke_otherwise(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, form = tended_or_404(me, pk), forms.OtherProvocationForm(posted(request))
    return submit(request, me, form, lambda: _provoked(me, character, form)) or render(
        request, "sheets/beast/provoke.html", {"character": character, "form": form}
    )


@page(EVERYONE, post_only=True, needs="beast")
def steer(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, back = tended_or_404(me, pk), me.url("beast", pk)

    def act() -> Done:
        frenzy.steer(me, character)
        return Done(back, "She chooses what she does this turn.")

    return press(request, me, act, back=back)


@page(EVERYONE, post_only=True, needs="beast")
def end(request: HttpRequest, me: Member, pk: int, condition: int) -> HttpResponse:
    character, back = tended_or_404(me, pk), me.url("beast", pk)

    def act() -> Done:
        return Done(back, f"Ended: {frenzy.end_affliction(me, character, condition)}.")

    return press(request, me, act, back=back)


@page(STORYTELLERS, post_only=True, needs="beast")
def wassail(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, back = character_or_404(me, pk), me.url("beast", pk)

    def act() -> Done:
        frenzy.declare_wassail(me, character)
        return Done(back, f"{character} belongs to the storytellers.")

    return press(request, me, act, back=back)


@page(EVERYONE, needs="beast")
def note_sin(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = tended_or_404(me, pk)
    her = standing_of(me.chronicle, character)
    form = forms.SinForm(posted(request), me.chronicle.book, her)

    def act() -> Done:
        sin = sins.note_sin(me, character, **form.cleaned_data)
        return Done(me.url("trial", sin.pk), "Noted.")

    return submit(request, me, form, act) or render(
        request, "sheets/beast/sin.html", {"character": character, "form": form, "her": her}
    )


@page(EVERYONE, post_only=True, needs="beast")
def trigger(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character, form = tended_or_404(me, pk), forms.TriggerForm(request.POST)

    def act() -> Done:
        return Done(me.url("trial", derangements.trigger(me, character, **form.cleaned_data).pk))

    return press(request, me, act, back=me.url("beast", pk), form=form)


@page(STORYTELLERS, needs="beast")
def derange(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    character = character_or_404(me, pk)
    form = forms.DerangeForm(posted(request), me.chronicle.book)

    def act() -> Done:
        derangements.derange(me, character, **form.mark, **form.why)
        return Done(me.url("beast", pk), f"{character} has a new derangement.")

    return submit(request, me, form, act) or render(
        request, "sheets/beast/derange.html", {"character": character, "form": form}
    )
