"""How a log line reads, and what it never holds."""

import logging
import os
import re

from django.conf import settings
from django.http import HttpRequest
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from chronicle.hosting.outage import outage

HIDDEN = "[hidden]"
# What follows each of these is a secret. A new secret link needs its beginning here.
LINKS = "join|accounts/first|password/link|password/reset/key|mail/stop|claim|paper/check"
SECRETS = [
    re.compile(pattern)
    for pattern in (
        rf"(/(?:{LINKS})/)[^\s/'\"]+",
        r"(/calendar/)[^\s/]+(?=\.ics)",
        r"(/webhooks/\d+/)[\w-]+",
        r"(://[^\s/:@]*:)\S+(?=@)",
        r"(Bearer )[\w.~+/-]+",
        # A query may carry a link in `next`, or the code of a sign-in.
        r"(\?)\w+=[^\s'\"]*",
        # PostgreSQL quotes the row that it refused.
        r"(DETAIL: +).+",
    )
]
SECRET_ARGUMENTS = ("token", "key", "code")
# Hiding a shorter value wherever it occurs would eat ordinary words.
SHORTEST = 12
SELDOM_SECONDS = 30


class Lines(logging.Formatter):
    """One line for an event. A traceback follows only where the fault may be in the code."""

    def __init__(self) -> None:
        super().__init__()
        self._own = [
            settings.SECRET_KEY,
            # None, where EMAIL_URL has no password.
            settings.EMAIL_HOST_PASSWORD or "",
            settings.DATABASES["default"].get("PASSWORD") or "",
            *(os.environ.get(name, "") for name in ("PGPASSWORD", "DISCORD_CLIENT_SECRET")),
        ]

    def format(self, record: logging.LogRecord) -> str:
        said = record.getMessage()
        error = record.exc_info[1] if record.exc_info else None
        if record.name == "celery.beat" and error and isinstance(error.__context__, BrokerError):
            # Beat wraps the error, and puts its whole stack in the message.
            said, error = "The tick was not sent", error.__context__
        secrets = list(self._own)
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            said = _about(request, getattr(record, "status_code", 0), said, record.name)
            arguments = request.resolver_match.kwargs if request.resolver_match else {}
            secrets += [str(arguments.get(name, "")) for name in SECRET_ARGUMENTS]
        trace = ""
        if outage(error):
            said += f": the database failed: {error}"
        elif isinstance(error, RedisError | BrokerError):
            said += f": Redis failed: {error}"
        elif error and record.exc_info and not record.name.startswith("django.security"):
            said += f": {type(error).__name__}: {error}"
            trace = f"\n{self.formatException(record.exc_info)}"
        line = " ".join(without_secrets(said, secrets).split())
        start = f"{self.formatTime(record)} {record.levelname} {record.name}"
        return f"{start}: {line}{without_secrets(trace, secrets)}"


class Seldom(logging.Filter):
    """Lets each kind of line through once in a while, for a library that logs every retry."""

    def __init__(self) -> None:
        super().__init__()
        self._last: dict[object, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.created - self._last.get(record.msg, 0) < SELDOM_SECONDS:
            return False
        self._last[record.msg] = record.created
        return True


def without_secrets(text: str, known: list[str]) -> str:
    for secret in known:
        if len(secret) >= SHORTEST:
            text = text.replace(secret, HIDDEN)
    for pattern in SECRETS:
        text = pattern.sub(rf"\1{HIDDEN}", text)
    return text


def _about(request: HttpRequest, status: int, said: str, logger: str) -> str:
    # Escaped, so that an address cannot write a line of its own.
    path = request.path.encode("unicode_escape").decode()
    why = "" if logger == "django.request" else f": {said.removesuffix(f': {path}')}"
    return f"{request.method} {path} answered {status}{why}"
