from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle import clock
from chronicle.members.access import EVERYONE, STAFF, STORYTELLERS, forbid_if_shut_out, page
from chronicle.models import Member, Period
from chronicle.periods.models import Stage
from chronicle.periods.reading import periods_of
from chronicle.web.acts import Done, posted, submit
from chronicle.web.paging import newest_first, searched
from downtime.effects import preview
from downtime.filed.display import counts_in, her_side
from downtime.periods import services
from downtime.periods.forms import ChangeForm, CloseForm, OpenForm, ReleaseForm, ReopenForm
from downtime.periods.release import glance, hidden_part_in, prospect
from salon.actions.reading import own_reports
from salon.rumours.reading import sent_with
from sheets.characters.acting import acting_as, switcher


@page(EVERYONE)
def overview(request: HttpRequest, me: Member) -> HttpResponse:
    periods, query = periods_of(me.chronicle), searched(request)
    unreleased = list(periods.exclude(stage=Stage.RELEASED))
    running = next((each for each in unreleased if each.stage == Stage.OPEN), None)
    released = periods.filter(stage=Stage.RELEASED, name__icontains=query)
    past = newest_first(request, released, size=12)
    reports = own_reports(me, past)
    her, counts = acting_as(request, me), counts_in(me, [*unreleased, *past])
    hers = her_side(me, her, unreleased)
    folders = hers["folders"]
    context = {
        **switcher(me, her),
        **hers,
        "running": running,
        "folder": folders.get(running.pk) if running else None,
        "count": counts.get(running.pk, 0) if running else 0,
        "closed": [
            (each, folders.get(each.pk), counts.get(each.pk, 0))
            for each in unreleased
            if each.stage == Stage.CLOSED
        ],
        "ahead": glance(running) if running and me.is_staff else None,
        "page": past,
        "past": [(each, reports.get(each.pk, ()), counts.get(each.pk, 0)) for each in past],
        "query": query,
        "now": clock.now(),
    }
    return render(request, "downtime/periods/overview.html", context)


def _period_or_404(me: Member, pk: int) -> Period:
    period = get_object_or_404(periods_of(me.chronicle), pk=pk)
    period.chronicle = me.chronicle
    return period


def _ask(
    request: HttpRequest, act: str, form: forms.BaseForm, period: Period | None, obstacle: str = ""
) -> HttpResponse:
    context = {"form": form, "period": period, "obstacle": "" if form.is_bound else obstacle}
    return render(request, f"downtime/periods/{act}.html", context)


@page(STORYTELLERS)
def open_one(request: HttpRequest, me: Member) -> HttpResponse:
    form = OpenForm(posted(request), me.chronicle)

    def act() -> Done:
        period = services.open_period(me, **form.cleaned_data)
        return Done(me.url("downtime"), f"{period} is open, and everyone has been told.")

    waiting = periods_of(me.chronicle).filter(stage=Stage.CLOSED).last()
    return submit(request, me, form, act) or _ask(
        request, "open", form, waiting, services.opening_obstacle(me.chronicle)
    )


@page(STORYTELLERS)
def change(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    period = _period_or_404(me, pk)
    form = ChangeForm(posted(request), me.chronicle, period)

    def act() -> Done:
        services.change_period(me, period, **form.changes, reason=form.cleaned_data["reason"])
        return Done(me.url("downtime"), "Saved." if form.changes else "Nothing was changed.")

    return submit(request, me, form, act) or _ask(request, "change", form, period)


@page(STORYTELLERS)
def close(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    period, form = _period_or_404(me, pk), CloseForm(posted(request))

    def act() -> Done:
        services.close_period(me, period, **form.cleaned_data)
        if hidden_part_in(me, period):
            return Done(me.url("downtime"), f"{period} is closed. Another storyteller releases it.")
        return Done(me.url("release_period", pk), f"{period} is closed.")

    obstacle = "" if period.stage == Stage.OPEN else f"{period} has already closed."
    return submit(request, me, form, act) or _ask(request, "close", form, period, obstacle)


@page(STORYTELLERS)
def reopen(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    period = _period_or_404(me, pk)
    form = ReopenForm(posted(request), me.chronicle, period)

    def act() -> Done:
        services.reopen_period(me, period, **form.cleaned_data)
        return Done(me.url("downtime"), f"{period} is open again.")

    return submit(request, me, form, act) or _ask(
        request, "reopen", form, period, services.reopening_obstacle(me.chronicle, period)
    )


@page(STAFF)
def release(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    period = _period_or_404(me, pk)
    forbid_if_shut_out(hidden_part_in(me, period))
    if request.method == "POST" and not me.is_storyteller and period.stage != Stage.RELEASED:
        raise PermissionDenied("A storyteller releases a period.")
    form = ReleaseForm(posted(request) if me.is_storyteller else None)

    def act() -> Done:
        services.release_period(me, period, **form.cleaned_data)
        return Done(me.url("downtime"), f"{period} is released.")

    if response := submit(request, me, form, act):
        return response
    ahead = prospect(period)
    context = {
        # First, so that it can never vouch for a change that came too late to be shown.
        "seal": ahead.seal if period.stage == Stage.CLOSED and me.is_storyteller else "",
        **preview.context(request, me, ahead.answers),
        "period": period,
        "form": form,
        "ahead": ahead,
        "sent": sent_with(period) if period.stage == Stage.RELEASED else (),
        "may_reopen": not services.reopening_obstacle(me.chronicle, period),
    }
    return render(request, "downtime/periods/release.html", context)
