"""Sending a form to a service, once."""

import hashlib
import json
from collections.abc import Callable
from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from chronicle.journal import keys
from chronicle.models import Member
from chronicle.refusal import Refusal

KEY_FIELD = "once"


class Done(NamedTuple):
    """Where an act leads, and what to say there."""

    url: str
    message: str = ""


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def key_of(request: HttpRequest) -> str:
    key = request.POST.get(KEY_FIELD, "")
    return key if len(key) <= 64 and key.isascii() and key.isalnum() else ""


def hash_of(request: HttpRequest) -> str:
    fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    return hashlib.sha256(json.dumps([request.path, fields]).encode()).hexdigest()


def submit(
    request: HttpRequest, me: Member, form: forms.BaseForm, act: Callable[[], Done]
) -> HttpResponse | None:
    """Act on a posted form. None means: show the form, with whatever errors it now has."""
    if not form.is_bound:
        return None
    key, request_hash = key_of(request), hash_of(request)
    if not form.is_valid():
        # A retry may no longer be valid precisely because its first try succeeded.
        earlier = keys.earlier_result(me, key, request_hash)
        return arrive(request, Done(*earlier)) if earlier else None
    try:
        if not key:
            raise Refusal("The form arrived without its one-time key. Send it again.")
        return arrive(request, Done(*keys.once(me, key, request_hash, act)))
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return None


def press(
    request: HttpRequest,
    me: Member,
    act: Callable[[], Done],
    *,
    back: str,
    form: forms.BaseForm | None = None,
) -> HttpResponse:
    """Act on a button that has no page of its own. A refusal is shown at `back`."""
    form = form or forms.Form(request.POST)
    if response := submit(request, me, form, act):
        return response
    for errors in form.errors.values():
        messages.error(request, " ".join(map(str, errors)))
    return redirect(back)


def arrive(request: HttpRequest, done: Done) -> HttpResponse:
    if done.message:
        messages.success(request, done.message)
    return redirect(done.url)
