"""The staff's pages: the whole outcome, and ruling on it."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from chronicle.members.access import STAFF, STORYTELLERS, forbid_if_shut_out, page
from chronicle.models import Member, Period, System
from chronicle.periods.models import Stage
from chronicle.periods.reading import periods_of
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import searched
from salon.actions import display, periods, reading, ruling, working
from salon.actions.forms import AmendForm, RulingForm, SeatForm
from salon.actions.models import Action, Record
from salon.actions.rules import Verb
from salon.actions.sitting import Sitting
from salon.actions.views import sphere_in
from salon.ledger.telling import sphere_query
from sheets.characters.reading import character_or_404
from sheets.seats.reading import holders, taken
from sheets.seats.rules import favours

# With more holders to show than this, the working is read a sphere or a name at a time.
AT_ONCE = 40


def _period(me: Member, pk: int) -> Period:
    period = get_object_or_404(periods_of(me.chronicle), pk=pk)
    forbid_if_shut_out(reading.hidden_part_in(me, period))
    return period


def _review(me: Member, period: Period, sphere: str = "") -> str:
    return me.url("influence_review", period.pk) + (sphere_query(sphere) if sphere else "")


@page(STAFF, system=System.INFLUENCE)
def review(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    period, query = _period(me, pk), searched(request)
    released = period.stage == Stage.RELEASED
    held = set() if released else {sphere for sphere, _ in taken(me.chronicle)}
    including = _asked_for(me, sphere_in(request), query, held)
    sitting = None if released else Sitting(me.chronicle, period, including=including)
    record = None if sitting else Record.objects.filter(period=period).first()
    spheres = working.spheres(sitting) if sitting else record.spheres if record else []
    only = next((each["name"] for each in spheres if each["name"] == sphere_in(request)), "")
    shown = working.narrowed(spheres, only, query)
    busy = sum(len(each["busy"]) for each in shown)
    too_many = busy > AT_ONCE and not only and len(shown) > 1
    context = {
        "period": period,
        "index": working.index(spheres, held),
        "every_holder": released or including is None or bool(only),
        "only": only,
        "query": query,
        "moves": working.moves(shown),
        "holders": busy,
        "too_many": too_many,
        "spheres": [] if too_many else working.loaded(shown),
    }
    if sitting:
        context |= _to_settle(me, period, sitting, only)
    return render(request, "salon/actions/review.html", context)


def _asked_for(me: Member, sphere: str, query: str, held: set[str]) -> list[int] | None:
    """Whom the page lists although nothing has happened to them. None is everyone."""
    if sphere in held:
        return [each.character_id for each in holders(me.chronicle, sphere)]
    return None if query or len(held) < 2 else []


def _to_settle(me: Member, period: Period, sitting: Sitting, only: str) -> dict[str, Any]:
    earlier = periods_of(me.chronicle).filter(pk__lt=period.pk, stage=Stage.CLOSED)
    asked = [each.deed for each in sitting.unanswered]
    waiting = [each.sphere for each in asked] + [each.sphere for each in sitting.undecided]
    unanswered = [(each, sitting.cast[each.actor]) for each in asked if only in ("", each.sphere)]
    return {
        "blockers": periods.blockers(sitting),
        "earlier": earlier.first(),
        "unanswered": unanswered,
        "lacking": periods.lacking(sitting, len(unanswered)),
        "elsewhere": sum(only not in ("", each) for each in waiting),
        "contests": [
            (each, working.rivals(sitting, each))
            for each in sitting.outcome.contests
            if only in ("", each.sphere)
        ],
        "may_answer": me.is_storyteller,
        "may_amend": me.is_storyteller and period.stage == Stage.CLOSED,
    }


@page(STAFF, system=System.INFLUENCE)
def preview(request: HttpRequest, me: Member, period: int, pk: int) -> HttpResponse:
    within, her = _period(me, period), character_or_404(me, pk)
    if sent := reading.reports_for(me).filter(period=within, character=her).first():
        return redirect(me.url("influence_report", sent.pk))
    released = within.stage == Stage.RELEASED
    told = [] if released else Sitting(me.chronicle, within, including=[pk]).reports.get(her.pk, [])
    context = {
        "character": her,
        "period": within,
        "preview": not released,
        "spheres": display.report(me.chronicle, her, [line.stored() for line in told]),
        "back": _review(me, within),
    }
    return render(request, "salon/actions/report.html", context)


def _row(sitting: Sitting, pk: int, sphere: str) -> dict[str, Any] | None:
    within = working.loaded(working.spheres(sitting, sphere) if sphere else [])
    rows = (row for each in within for row in (*each["busy"], *each["idle"]))
    return next((row for row in rows if row["id"] == pk), None)


def _next_to_answer(me: Member, action: Action) -> str:
    """In the review's order and then round again, so that one can be skipped."""
    sitting = Sitting(me.chronicle, action.period, including=())
    order = [each.deed.key for each in sitting.outcome.deeds]
    at = order.index(action.pk) if action.pk in order else -1
    waiting = {each.deed.key for each in sitting.unanswered} - {action.pk}
    key = next((key for key in (*order[at + 1 :], *order) if key in waiting), None)
    return me.url("rule_on_influence", key) if key else ""


@page(STORYTELLERS, system=System.INFLUENCE)
def rule(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    action = get_object_or_404(reading.actions_for(me), pk=pk)
    forbid_if_shut_out(reading.hidden_part_in(me, action.period))
    sitting = Sitting(me.chronicle, action.period, including=[action.character_id])
    back = _review(me, action.period, action.sphere)
    if request.method != "POST" and (action.period.stage == Stage.RELEASED or not action.points):
        return redirect(back)
    rulings = reading.rulings_on(action.period, action.character, action.sphere, action)
    form = RulingForm(posted(request), list(rulings))

    def send() -> Done:
        said = form.cleaned_data
        ruling.rule_on(me, action, answer=said["answer"], points=said["points"], **form.terms)
        onward = _next_to_answer(me, action) if "next" in request.POST else ""
        return Done(onward or back, f"Saved. {action.character} learns nothing until the release.")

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
        "others": sum(each.deed.key != action.pk for each in sitting.unanswered),
        "back": back,
    }
    return render(request, "salon/actions/rule.html", context)


@page(STORYTELLERS, system=System.INFLUENCE)
def amend(request: HttpRequest, me: Member, period: int, pk: int) -> HttpResponse:
    within, her, sphere = _period(me, period), character_or_404(me, pk), sphere_in(request)
    sitting, back = Sitting(me.chronicle, within, including=[pk]), _review(me, within, sphere)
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
    contests = Sitting(me.chronicle, period, including=()).outcome.contests
    form = SeatForm(request.POST, (each.rivals for each in contests))
    back = _review(me, period, sphere_in(request))

    def send() -> Done:
        ruling.choose(me, period, **form.cleaned_data)
        return Done(back, "Chosen. The others keep their banks, and wait.")

    return press(request, me, send, back=back, form=form)
