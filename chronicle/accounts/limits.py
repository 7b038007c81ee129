"""Who is asking, and how many secret links she may get wrong. The rates are in settings."""

import hashlib
from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.core.internal import ratelimit
from allauth.core.internal.httpkit import clean_client_ip
from django.conf import settings
from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse

View = Callable[..., HttpResponse]

SAME_MISS_SECONDS = 600


def client_address(request: HttpRequest) -> str:
    """Each of our proxies adds one entry on the right. Anything further left is the client's word.

    allauth's own reading fails the request when the header is short or holds no address.
    """
    hops = request.headers.get("X-Forwarded-For", "").split(",")
    told = hops[-settings.PROXIES] if 0 < settings.PROXIES <= len(hops) else ""
    return str(clean_client_ip(told) or request.META.get("REMOTE_ADDR") or "unknown")


def secret_link(missed: Callable[[Any], bool] = lambda response: False) -> Callable[[View], View]:
    """For a view whose address is a secret. A 404 is a miss, and so is whatever `missed` says.

    Only misses count against opening a link, so a whole hall can follow a good one. Past the
    limit good links are refused too, or the answer would still tell a guesser which is which.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, **path: str) -> HttpResponse:
            if not _allowed(request, "link_missed", dry_run=True) or (
                request.method == "POST" and not _allowed(request, "link_used")
            ):
                refusal: HttpResponse = ratelimit.respond_429(request)
                return refusal
            try:
                response = view(request, **path)
            except Http404:
                _count_miss(request)
                raise
            if missed(response):
                _count_miss(request)
            return response

        return limited

    return decorate


def _count_miss(request: HttpRequest) -> None:
    # A hall that follows one mistyped link has made one guess.
    guess = hashlib.sha256(f"{ratelimit.get_ip(request)} {request.path}".encode()).hexdigest()
    if cache.add(f"missed:{guess}", True, SAME_MISS_SECONDS):
        _allowed(request, "link_missed")


def _allowed(request: HttpRequest, action: str, *, dry_run: bool = False) -> bool:
    # allauth's public call never counts a GET.
    options = {"app": "allauth.account", "limit_get": True, "dry_run": dry_run}
    return bool(ratelimit.consume(request, action=action, **options))
