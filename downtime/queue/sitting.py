"""The queue's page: the list, the open action and its forms."""

from functools import cached_property
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from chronicle.models import Member, Period
from chronicle.periods.models import Stage
from chronicle.web.paging import number, searched
from downtime.effects import panel
from downtime.filed.models import ActionKind, Filing
from downtime.filed.talk import rollable
from downtime.queue import queries
from downtime.queue.beside import beside
from downtime.queue.docket import ORDERS, SHOWS, Docket, Sieve
from downtime.queue.forms import AnswerForm, AskForm, AssignForm, CallForm, FollowUpForm
from downtime.queue.joins import waiting_for
from downtime.queue.listing import Listing
from downtime.queue.services import Basis
from sheets.characters.reading import traits_of
from sheets.characters.rules import TraitKey
from sheets.waiting import Waiting

PAGE = 50
FORMS: dict[str, type[forms.Form]] = {
    "answer": AnswerForm,
    "ask": AskForm,
    "call": CallForm,
    "assign": AssignForm,
    "follow_up": FollowUpForm,
}


def sieve_in(request: HttpRequest) -> Sieve:
    among = {"show": SHOWS, "kind": ActionKind.values, "order": ORDERS}
    chosen = {name: request.GET[name] for name in among if request.GET.get(name) in among[name]}
    return Sieve(**chosen, q=searched(request))


def period_in(request: HttpRequest, periods: list[Period]) -> Period | None:
    """The one in the address; otherwise the next to be released, or the last that was."""
    if "period" in request.GET:
        wanted = number(request.GET["period"])
        if not (named := next((each for each in periods if each.pk == wanted), None)):
            raise Http404
        return named
    unreleased = (each for each in periods if each.stage != Stage.RELEASED)
    return next(unreleased, periods[-1] if periods else None)


def action_or_404(me: Member, pk: int) -> Filing:
    found: list[Filing] = queries.action(me.chronicle_id, number(str(pk)) or 0)
    if not found or not me.oversees(found[0].character_id):
        raise Http404
    filing = found[0]
    filing.period.chronicle = me.chronicle
    return filing


def under_queue(request: HttpRequest, me: Member) -> None:
    if me.is_storyteller:
        request.place = "queue/"  # type: ignore[attr-defined]


class Sitting:
    """`doing` names the form that the address is for, which alone takes what was posted."""

    def __init__(self, request: HttpRequest, me: Member, filing: Filing, doing: str = "") -> None:
        self.request, self.me, self.filing, self.doing = request, me, filing, doing
        self.sieve = sieve_in(request)

    def address(self, pk: int | None = None) -> str:
        return self.me.url("answer_action", pk or self.filing.pk) + self.sieve.query()

    def docket(self) -> Docket:
        return Docket(self.me, self.filing.period, self.sieve)

    def form(self, name: str, **initial: Any) -> Any:
        sent = name == self.doing and self.request.method == "POST"
        # With the action's id in each field's, focus never carries over to another action.
        form = FORMS[name](
            self.request.POST.copy() if sent else None,
            initial=initial,
            auto_id=f"{name}-{self.filing.pk}-%s",
        )
        if isinstance(form, AssignForm):
            form.offer(self.staff)
        return form

    @cached_property
    def staff(self) -> list[Member]:
        return queries.scene_runners(self.me.chronicle_id)

    def page(self, sent: forms.Form | None = None, docket: Docket | None = None) -> HttpResponse:
        me, listing = self.me, docket is not None
        if sent and sent.is_bound:
            # What refused her may have changed since the request began.
            self.filing = action_or_404(me, self.filing.pk)
        filing, docket = self.filing, docket or self.docket()
        self.staff = list(docket.register.staff.values())
        own, released = docket.is_own(filing), filing.period.stage == Stage.RELEASED
        may_answer = me.runs_scenes and filing.stands and not own
        traits = traits_of(filing.character)
        context = {
            **list_context(self.request, docket, filing.pk),
            **beside(docket, filing, traits),
            "listing": listing,
            "filing": filing,
            "row": docket.row(filing.pk),
            "own": own,
            "released": released,
            "may_write": may_answer and not released,
            "may_follow_up": may_answer and released,
            "reads_answer": (released and filing.stands and filing.ready) or not own,
            "reads_note": me.runs_scenes and not own,
            "doing": self.doing,
            "sent": sent if sent and sent.is_bound else None,
        }
        if may_answer:
            context |= self._forms(sent if sent and sent.is_bound else None, traits)
        if not own:
            context |= panel.context(me, filing)
        return render(self.request, "downtime/queue/queue.html", context)

    def _forms(self, sent: Any, traits: dict[TraitKey, int]) -> dict[str, Any]:
        filing = self.filing
        jotting = next(iter(queries.jotting(filing.pk, self.me.pk)), None)
        typed = jotting or filing
        drawn = {
            "answer": self.form(
                "answer", answer=typed.answer, note=typed.note, basis=str(Basis.of(typed))
            ),
            "assign": self.form("assign", to=filing.assignee_id or 0),
            **{name: self.form(name) for name in ("ask", "call", "follow_up")},
        }
        pools = rollable(self.me.chronicle.book, filing.character, traits)
        drawn["call"].offer(pools)
        overtaken = typed.revision != filing.revision
        if sent:
            if isinstance(sent, CallForm):
                sent.offer(pools)
            drawn[self.doing] = sent
        if isinstance(sent, AnswerForm):
            basis = sent.cleaned_data.get("basis")
            overtaken = not basis or basis.revision != filing.revision
            # She is now shown what changed, so her next save is a choice.
            sent.data["basis"] = str(Basis.of(filing))  # type: ignore[index]
        return {"forms": drawn, "jotting": jotting, "overtaken": overtaken and filing.revision > 0}


def _elsewhere(me: Member, period: Period, periods: list[Period]) -> list[Waiting]:
    """What waits in other periods. Usually none could have anything, which is quick to learn."""
    unreleased = any(each != period and each.stage != Stage.RELEASED for each in periods)
    if not (unreleased or queries.followed_up_elsewhere(me.chronicle_id, period.pk)):
        return []
    here = f"{me.url('action_queue')}?period={period.pk}"
    return [each for each in waiting_for(me) if each.url.partition("&")[0] != here]


def list_context(request: HttpRequest, docket: Docket, here: int = 0) -> dict[str, Any]:
    me, period, sieve = docket.reader, docket.period, docket.sieve
    under_queue(request, me)
    periods, rows = queries.periods(me.chronicle_id), docket.around(here)
    place = rows.index(here) if here in rows else -1
    start = max(place, 0) // PAGE * PAGE
    pages = {"earlier": start - PAGE if start else None, "further": start + PAGE}

    def address(pk: int | None) -> str:
        return me.url("answer_action", pk) + sieve.query() if pk else ""

    def list_at(first: int | None) -> str:
        if first is None or first >= len(rows):
            return ""
        return me.url("action_queue") + sieve.query(period=period.pk, page=first // PAGE + 1)

    return {
        "period": period,
        "periods": periods,
        "elsewhere": _elsewhere(me, period, periods),
        "docket": docket,
        "progress": docket.progress,
        "sieve": sieve,
        "query": sieve.query(),
        "kinds": ActionKind.choices,
        "orders": ORDERS.items(),
        "lines": Listing(me, docket.rows(rows[start : start + PAGE]), here, sieve.query()),
        "page": {name: list_at(first) for name, first in pages.items()},
        "to_list": list_at(start) or me.url("action_queue") + sieve.query(period=period.pk),
        "place": place + 1,
        "listed": len(rows),
        "previous": address(rows[place - 1] if place > 0 else None),
        "next": address(rows[place + 1] if place + 1 < len(rows) else None),
        "next_unanswered": address(docket.next_unanswered(here)),
    }
