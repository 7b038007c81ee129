"""Answering a form that a live page has posted."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from chronicle.journal import keys
from chronicle.models import Member
from chronicle.refusal import Refusal
from chronicle.web.acts import hash_of, key_of


def sent_in(form: forms.Form) -> dict[str, Any]:
    """Its cleaned data. A live page has nowhere to show a field's error, so the first refuses."""
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise Refusal(f"The {name} sent could not be read. {errors[0]}")
    return form.cleaned_data


def command(
    request: HttpRequest,
    me: Member,
    act: Callable[[], object],
    *,
    back: str,
    draw: Callable[[], str],
    may_overrule: Callable[[Refusal], bool] = lambda refusal: False,
) -> HttpResponse:
    """Act once, and answer with the live part as `draw` now finds it."""

    def acted() -> bool:
        act()
        return True

    refusal = None
    try:
        if not key_of(request):
            raise Refusal("The form arrived without its one-time key. Send it again.")
        keys.once(me, key_of(request), hash_of(request), acted)
    except Refusal as error:
        refusal = error
    if "X-Live" not in request.headers:
        if refusal:
            messages.error(request, str(refusal))
        return redirect(back)
    overrule = bool(refusal and may_overrule(refusal))
    return JsonResponse({"html": draw(), "refusal": str(refusal or ""), "overrule": overrule})
