"""The cards of districts, fiefs and sites."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from chronicle.models import Member, System
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.paging import number
from downtime.editor import retiring, rules, services
from downtime.editor.access import editor_page
from downtime.editor.consequences import Unconfirmed, digest
from downtime.editor.editing import Stale
from downtime.editor.forms import (
    AgreeForm,
    CardForm,
    DistrictForm,
    EdgeForm,
    FiefForm,
    RetireForm,
    SiteForm,
)
from downtime.editor.mapping import MODELS
from downtime.editor.reading import edge_effect, edge_key
from downtime.models import Site
from downtime.rounds.rules import Edge

FORMS: dict[str, type[CardForm]] = {"district": DistrictForm, "fief": FiefForm, "site": SiteForm}
PARENTS = {"fief": "district_id", "site": "fief_id"}
# For a fief that is added while hunting is off.
UNASKED: dict[str, dict[str, int]] = {"fief": {"hunting_difficulty": 6}}


@editor_page()
def add(request: HttpRequest, me: Member, kind: str) -> HttpResponse:
    start = {PARENTS[kind]: number(request.GET.get("in"))} if kind in PARENTS else {}
    form = FORMS[kind](posted(request), me.chronicle, None, start)
    context: dict[str, Any] = {"form": form, "kind": kind}

    def save() -> Done:
        new: Any = MODELS[kind](**UNASKED.get(kind, {}) | form.card)
        row = services.add(me, new, **_terms(form))
        where = f"{me.url('town_editor')}?pin={kind}-{row.pk}"
        return Done(where, f"{row} is added. Drag it, or tap the map, to place it.")

    return _confirm(request, me, form, save, context) or render(
        request, "downtime/editor/card.html", context
    )


@editor_page()
def change(request: HttpRequest, me: Member, kind: str, pk: int) -> HttpResponse:
    row = _row(me, kind, pk)
    if row.retired and request.method != "POST":
        return redirect(me.url(f"restore_{kind}", pk))
    form = FORMS[kind](posted(request), me.chronicle, row)
    context = {"form": form, "kind": kind, "row": row, "retire": me.url(f"retire_{kind}", pk)}

    def save() -> Done:
        # A system that was turned on since adds fields that she has not seen.
        seen = form.initial["seen"] | form.cleaned_data["seen"]
        services.change(me, row, form.card, seen=seen, **_terms(form))
        return Done(_board(me, row), f"{form.card['name']} is saved.")

    if isinstance(row, Site):
        edges = [Edge(**each) for each in row.edges if each["when"] in _kinds(me)]
        context["edges"] = [(each, edge_key(each), edge_effect(each)) for each in edges]
    return _confirm(request, me, form, save, context) or render(
        request, "downtime/editor/card.html", context
    )


@editor_page()
def retire(request: HttpRequest, me: Member, kind: str, pk: int) -> HttpResponse:
    row = _row(me, kind, pk)
    if row.retired and request.method != "POST":
        return redirect(me.url(f"restore_{kind}", pk))
    form = RetireForm(posted(request))

    def save() -> Done:
        retiring.retire(me, row, agreed=form.cleaned_data["agreed"], **form.why)
        return Done(me.url("town_editor"), f"{row} is retired.")

    return submit(request, me, form, save) or _reach(
        request, "retire", row, form, retiring.reach_of_retiring(me.chronicle, row)
    )


@editor_page()
def restore(request: HttpRequest, me: Member, kind: str, pk: int) -> HttpResponse:
    row = _row(me, kind, pk)
    if not row.retired and request.method != "POST":
        return redirect(me.url(f"edit_{kind}", pk))
    form = AgreeForm(posted(request))

    def save() -> Done:
        retiring.restore(me, row, agreed=form.cleaned_data["agreed"])
        return Done(_board(me, row), f"{row} is part of the town again.")

    return submit(request, me, form, save) or _reach(
        request, "restore", row, form, retiring.reach_of_restoring(me.chronicle, row)
    )


@editor_page()
def edge(request: HttpRequest, me: Member, pk: int, when: str) -> HttpResponse:
    site, key = _row(me, "site", pk), request.GET.get("edge", "")
    if when not in _kinds(me):
        raise Http404
    card = me.url("edit_site", pk)
    was = next((e for each in site.edges if edge_key(e := Edge(**each)) == key), None)
    if key and not was and request.method != "POST":
        messages.error(request, "That edge has been changed or removed since.")
        return redirect(card)
    form = EdgeForm(posted(request), me.chronicle.book, when, was)

    def save() -> Done:
        services.set_edge(me, site, form.edge, replacing=key)
        return Done(card, f"The edge for {form.edge.condition} is saved.")

    context = {"form": form, "site": site, "when": when, "kinds": _kinds(me), "key": was and key}
    return submit(request, me, form, save) or render(request, "downtime/editor/edge.html", context)


@editor_page(post_only=True)
def remove_edge(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    site, card = _row(me, "site", pk), me.url("edit_site", pk)

    def remove() -> Done:
        services.set_edge(me, site, None, replacing=request.POST.get("edge") or "none")
        return Done(card, "The edge is removed.")

    return press(request, me, remove, back=card)


def _row(me: Member, kind: str, pk: int) -> Any:
    return get_object_or_404(MODELS[kind].rows_of(me.chronicle_id), pk=pk)


def _board(me: Member, row: Any) -> str:
    return f"{me.url('town_editor')}?open={row.subject}-{row.pk}"


def _kinds(me: Member) -> dict[str, str]:
    influence = System.INFLUENCE in me.chronicle.systems
    put = me.chronicle.book.words.put
    return {k: put(name) for k, (name, _) in rules.KINDS.items() if influence or k != "influence"}


def _terms(form: CardForm) -> dict[str, str]:
    return {name: form.cleaned_data.get(name, "") for name in ("agreed", "reason")}


def _confirm(
    request: HttpRequest,
    me: Member,
    form: CardForm,
    save: Callable[[], Done],
    context: dict[str, Any],
) -> HttpResponse | None:
    """Submit a card. What she is told of a refusal goes into the form, for her next try."""

    def act() -> Done:
        try:
            return save()
        except Stale as stale:
            form.has_now_seen(stale.now)
            raise
        except Unconfirmed as unconfirmed:
            context["consequences"] = unconfirmed.consequences
            form.data["agreed"] = digest(unconfirmed.consequences)  # type: ignore[index]
            raise

    return submit(request, me, form, act)


def _reach(
    request: HttpRequest, name: str, row: Any, form: forms.Form, reach: retiring.Reach
) -> HttpResponse:
    context = {
        "row": row,
        "form": form,
        "agreed": digest(reach.consequences),
        "consequences": reach.consequences,
        "within": [each for each in (*reach.fiefs, *reach.sites) if each != row],
    }
    return render(request, f"downtime/editor/{name}.html", context)
