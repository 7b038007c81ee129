"""What a session holds between two steps, for no longer than they should take."""

from typing import Any

from django.http import HttpRequest

from chronicle import clock

LIFETIME_SECONDS = 15 * 60


def keep(request: HttpRequest, name: str, value: Any) -> None:
    request.session[name] = [clock.now().timestamp() + LIFETIME_SECONDS, value]


def get(request: HttpRequest, name: str) -> Any:
    until, value = request.session.get(name, (0, None))
    return value if clock.now().timestamp() < until else None


def take(request: HttpRequest, name: str) -> Any:
    value = get(request, name)
    request.session.pop(name, None)
    return value
