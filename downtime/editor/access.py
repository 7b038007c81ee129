from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase

from chronicle.members.access import EVERYONE, View, page
from chronicle.models import Member, System


def has_a_map(me: Member) -> bool:
    return System.HOLDINGS in me.chronicle.systems or System.HUNTING in me.chronicle.systems


def editor_page(*, post_only: bool = False) -> Callable[[View], View]:
    """For storytellers, while either of the systems that use the town is on."""

    def guard(view: View) -> View:
        @page(EVERYONE, post_only=post_only)
        @wraps(view)
        def guarded(request: HttpRequest, me: Member, **kwargs: Any) -> HttpResponseBase:
            if not has_a_map(me):
                raise Http404
            if not me.is_storyteller:
                raise PermissionDenied("This is for storytellers.")
            return view(request, me, **kwargs)

        return guarded

    return guard
