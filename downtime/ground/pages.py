"""What this subject's views share."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from chronicle.members.access import EVERYONE, STAFF, STORYTELLERS, page
from chronicle.models import Member, System
from chronicle.web.acts import Done, submit
from downtime.town.models import Fief, Site

anyone = page(EVERYONE, system=System.HUNTING)
button = page(EVERYONE, system=System.HUNTING, post_only=True)
staff = page(STAFF, system=System.HUNTING)
storytellers = page(STORYTELLERS, system=System.HUNTING)


def fief_or_404(me: Member, pk: int) -> Fief:
    found: Fief = get_object_or_404(Fief.rows_of(me.chronicle_id).select_related("district"), pk=pk)
    return found


def ground_or_404(me: Member, pk: int, *, site: bool) -> Fief | Site:
    if not site:
        return fief_or_404(me, pk)
    sites = Site.rows_of(me.chronicle_id).select_related("fief__district")
    found: Site = get_object_or_404(sites, pk=pk)
    return found


def act_on(
    request: HttpRequest, me: Member, form: forms.BaseForm, act: Callable[[], Done], **words: Any
) -> HttpResponse:
    """A page that is one form. `words` are its `heading`, `button`, `notes` and way `back`."""
    return submit(request, me, form, act) or render(
        request, "downtime/ground/act.html", {"form": form, **words}
    )
