"""The staff's pages: the whole outcome, and ruling on it."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify

from chronicle.members.access import STAFF, STORYTELLERS, page
from chronicle.models import Member, Period, System
from chronicle.periods.models import Stage
from chronicle.periods.reading import periods_of
from chronicle.web.acts import Done, posted, press, submit
from salon.actions import display, periods, reading, ruling, working
from salon.actions.forms import AmendForm, RulingForm, SeatForm
from salon.actions.models import Record
from salon.actions.rules import Verb
from salon.actions.sitting import Sitting
from salon.actions.views import sphere_in
from sheets.characters.reading import character_or_404
from sheets.seats.rules import favours


def _period(me: Member, pk: int) -> Period:
    return get_object_or_404(periods_of(me.chronicle), pk=pk)


def _review(me: Member, period: Period, sphere: str = "") -> str:
    return me.url("influence_review", period.pk) + (f"#in-{slugify(sphere)}" if sphere else "")


@page(STAFF, system=System.INFLUENCE)
def review(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    period = _period(me, pk)
    context: dict[str, Any] = {"period": period}
    if period.stage == Stage.RELEASED:
        record = Record.objects.filter(period=period).first()
        spheres = record.spheres if record else []
    else:
        sitting = Sitting(me.chronicle, period)
        spheres = working.spheres(sitting)
        earlier = periods_of(me.chronicle).filter(pk__lt=period.pk, stage=Stage.CLOSED)
        context |= {
            "blockers": periods.blockers(sitting),
            "earlier": earlier.first(),
            "unanswered": [
                (each.deed, sitting.cast[each.deed.actor]) for each in sitting.unanswered
            ],
            "contests": [
                (each, [sitting.cast[rival] for rival in each.rivals])
                for each in sitting.outcome.contests
            ],
            "may_answer": me.is_storyteller,
            "may_amend": me.is_storyteller and period.stage == Stage.CLOSED,
        }
    shown = [each for each in spheres if each["name"] == sphere_in(request)]
    context |= {"index": spheres, "only": bool(shown), "spheres": working.loaded(shown or spheres)}
    context["busy"] = any(each["busy"] for each in spheres)
    return render(request, "salon/actions/review.html", context)


@page(STAFF, system=System.INFLUENCE)
def preview(request: HttpRequest, me: Member, period: int, pk: int) -> HttpResponse:
    within, her = _period(me, period), character_or_404(me, pk)
    if sent := reading.reports_for(me).filter(period=within, character=her).first():
        return redirect(me.url("influence_report", sent.pk))
    released = within.stage == Stage.RELEASED
    told = [] if released else Sitting(me.chronicle, within).reports.get(her.pk, [])
    context = {
        "character": her,
        "period": within,
        "preview": not released,
        "spheres": display.report(me.chronicle, her, [line.stored() for line in told]),
        "back": _review(me, within),
    }
    return render(request, "salon/actions/report.html", context)


def _row(sitting: Sitting, pk: int, sphere: str) -> dict[str, Any] | None:
    within = working.loaded([each for each in working.spheres(sitting) if each["name"] == sphere])
    rows = (row for each in within for row in (*each["busy"], *each["idle"]))
    return next((row for row in rows if row["id"] == pk), None)


@page(STORYTELLERS, system=System.INFLUENCE)
def rule(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    action = get_object_or_404(reading.actions_for(me), pk=pk)
    sitting, back = Sitting(me.chronicle, action.period), _review(me, action.period, action.sphere)
    if request.method != "POST" and (action.period.stage == Stage.RELEASED or not action.points):
        return redirect(back)
    rulings = reading.rulings_on(action.period, action.character, action.sphere, action)
    form = RulingForm(posted(request), list(rulings))

    def send() -> Done:
        said = form.cleaned_data
        ruling.rule_on(me, action, answer=said["answer"], points=said["points"], **form.terms)
        return Done(back, f"Saved. {action.character} learns nothing until the release.")

    if response := submit(request, me, form, send):
        return response
    form.catch_up()
    samples = favours(me.chronicle.book, action.sphere) if action.verb == Verb.FAVOUR else ()
    context = {
        "form": form,
        "period": action.period,
        "heading": f"{action.character}: {action}",
        "sphere": action.sphere,
        "row": _row(sitting, action.character_id, action.sphere),
        "favours": samples,
        "back": back,
    }
    return render(request, "salon/actions/rule.html", context)


@page(STORYTELLERS, system=System.INFLUENCE)
def amend(request: HttpRequest, me: Member, period: int, pk: int) -> HttpResponse:
    within, her, sphere = _period(me, period), character_or_404(me, pk), sphere_in(request)
    sitting, back = Sitting(me.chronicle, within), _review(me, within, sphere)
    if request.method != "POST" and within.stage == Stage.RELEASED:
        return redirect(back)
    form = AmendForm(posted(request), list(reading.rulings_on(within, her, sphere)))

    def send() -> Done:
        ruling.amend(me, within, her, sphere, form.amendment, **form.terms)
        return Done(back, f"Saved. {her} learns nothing until the release.")

    if response := submit(request, me, form, send):
        return response
    form.catch_up()
    row = _row(sitting, her.pk, sphere)
    if not row and not form.is_bound:
        raise Http404
    context = {"form": form, "period": within, "heading": f"{her} in {sphere}", "sphere": sphere}
    return render(request, "salon/actions/rule.html", context | {"row": row, "back": back})


@page(STORYTELLERS, system=System.INFLUENCE, post_only=True)
def choose(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    period = _period(me, pk)
    contests = Sitting(me.chronicle, period).outcome.contests
    form, back = SeatForm(request.POST, (each.rivals for each in contests)), _review(me, period)

    def send() -> Done:
        ruling.choose(me, period, **form.cleaned_data)
        return Done(back, "Chosen. The others keep their banks, and wait.")

    return press(request, me, send, back=back, form=form)
