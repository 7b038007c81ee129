from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import SCENE_RUNNERS, STAFF, page
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, press, submit
from chronicle.web.paging import number
from downtime.filed import talk
from downtime.filed.models import Message
from downtime.filed.reading import filings_for
from downtime.queue import queries, services
from downtime.queue.docket import Docket
from downtime.queue.forms import AnswerForm
from downtime.queue.sitting import (
    PAGE,
    Sitting,
    action_or_404,
    list_context,
    period_in,
    sieve_in,
    under_queue,
)


@page(STAFF)
def queue(request: HttpRequest, me: Member) -> HttpResponse:
    """The list, open at the first action that needs her, or at the top of the page asked for."""
    period = period_in(request, queries.periods(me.chronicle_id)[::-1])
    if not period:
        under_queue(request, me)
        return render(request, "downtime/queue/no_period.html")
    docket = Docket(me, period, sieve_in(request))
    if not docket.shown:
        context = {**list_context(request, docket), "listing": True}
        return render(request, "downtime/queue/queue.html", context)
    if asked := number(request.GET.get("page")):
        first = docket.shown[min(asked - 1, (len(docket.shown) - 1) // PAGE) * PAGE]
    else:
        first = docket.next_unanswered() or docket.shown[0]
    return Sitting(request, me, action_or_404(me, first)).page(docket=docket)


def _work(sitting: Sitting, act: Callable[[Any], Done]) -> HttpResponse:
    form = sitting.form(sitting.doing)
    return submit(sitting.request, sitting.me, form, lambda: act(form)) or sitting.page(form)


@page(STAFF)
def answer(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    sitting = Sitting(request, me, action_or_404(me, pk), "answer")
    if request.method == "POST" and not me.runs_scenes:
        raise PermissionDenied("An auditor reads answers, and changes none.")
    filing, then = sitting.filing, request.POST.get("then", "")

    def act(form: AnswerForm) -> Done:
        if then == "discard":
            services.discard(me, filing)
            return Done(sitting.address(), "Your draft is discarded.")
        typed = form.cleaned_data
        ready = then != "save"
        services.answer(
            me, filing, typed["answer"], typed["note"], ready=ready, basis=typed["basis"]
        )
        if not ready:
            return Done(sitting.address(), "Saved, and not marked ready.")
        if onward := sitting.docket().next_unanswered(pk):
            return Done(sitting.address(onward), f"{filing.character}'s answer is ready.")
        said = f"{filing.character}'s answer is ready. Nothing else in this list needs you."
        return Done(sitting.address(), said)

    return _work(sitting, act)


@page(SCENE_RUNNERS, post_only=True)
def jot(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    filing, form = action_or_404(me, pk), AnswerForm(request.POST)
    if form.is_valid():
        typed = form.cleaned_data
        try:
            services.jot(me, filing, typed["answer"], typed["note"], basis=typed["basis"])
            return HttpResponse(status=204)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "parts/errors.html", {"form": form})


@page(SCENE_RUNNERS)
def assign(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    sitting = Sitting(request, me, action_or_404(me, pk), "assign")

    def act(form: Any) -> Done:
        assignee = form.staff.get(form.cleaned_data["to"])
        services.assign(me, sitting.filing, assignee, was=form.cleaned_data["was"])
        who = "you" if assignee == me else assignee or "nobody"
        return Done(sitting.address(), f"Assigned to {who}.")

    return _work(sitting, act)


@page(SCENE_RUNNERS)
def ask(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    sitting = Sitting(request, me, action_or_404(me, pk), "ask")

    def act(form: Any) -> Done:
        talk.ask(me, sitting.filing, form.cleaned_data["question"])
        return Done(sitting.address(), "Asked. It waits on her player.")

    return _work(sitting, act)


@page(SCENE_RUNNERS)
def call(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    sitting = Sitting(request, me, action_or_404(me, pk), "call")

    def act(form: Any) -> Done:
        called = talk.call_for_roll(me, sitting.filing, **form.cleaned_data)
        return Done(sitting.address(), f"Called for {called.pool}. It waits on her player.")

    return _work(sitting, act)


@page(SCENE_RUNNERS)
def follow_up(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    sitting = Sitting(request, me, action_or_404(me, pk), "follow_up")

    def act(form: Any) -> Done:
        talk.answer_follow_up(me, sitting.filing, form.cleaned_data["reply"])
        onward = sitting.docket().next_unanswered(pk)
        return Done(sitting.address(onward), f"Sent to {sitting.filing.character}'s player.")

    return _work(sitting, act)


@page(SCENE_RUNNERS, post_only=True)
def stop_waiting(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    message = get_object_or_404(Message, pk=pk, filing__in=filings_for(me))
    back = Sitting(request, me, message.filing).address()

    def act() -> Done:
        talk.take_back(me, message)
        return Done(back, "No longer waiting for that.")

    return press(request, me, act, back=back)
