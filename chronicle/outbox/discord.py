"""Discord's webhook API. The token is in the path, so no error here ever quotes a request."""

import json
import math
import re
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPMessage, HTTPSConnection
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings

from chronicle.outbox.trouble import unreachable

ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"/webhooks/(\d{17,20})/([\w-]{40,200})/?",
    re.ASCII,
)
SUPPRESS_EMBEDS = 1 << 2
TIMEOUT = 10
LONGEST_PAUSE = 24 * 3600
DEAD = (401, 403, 404)
MEANINGS = {
    400: " It will not take this post. A forum channel takes none.",
    **dict.fromkeys(DEAD, " The webhook has been deleted, or is not allowed."),
}


class Reply(NamedTuple):
    """`status` is 0 if none came. `pause` is the seconds that Discord asks us to keep quiet."""

    status: int
    pause: float = 0
    everywhere: bool = False
    why: str = ""


def parse(address: str) -> tuple[str, str] | None:
    """The id and the token, which are all that is kept of an address."""
    found = ADDRESS.fullmatch(address)
    return (found[1], found[2]) if found else None


def post(discord_id: str, token: str, content: str) -> Reply:
    """http.client follows no redirect, so the request goes to this host or nowhere."""
    api = urlsplit(settings.DISCORD_API)
    connect = HTTPSConnection if api.scheme == "https" else HTTPConnection
    message = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    headers = {
        "Content-Type": "application/json",
        "User-Agent": f"DiscordBot ({settings.SITE_URL or 'http://localhost'}, 1) Nightledger",
    }
    # Without `wait`, Discord answers 204 even for a message that it did not keep.
    path = f"{api.path}/webhooks/{discord_id}/{token}?wait=true"
    try:
        with closing(connect(api.netloc, timeout=TIMEOUT)) as connection:
            connection.request("POST", path, json.dumps(message).encode(), headers)
            response = connection.getresponse()
            return _read(response.status, response.headers, response.read(64_000))
    except (OSError, HTTPException) as error:
        return Reply(0, why=unreachable("Discord", error))


def _read(status: int, headers: HTTPMessage, raw: bytes) -> Reply:
    try:
        body = json.loads(raw)
    except ValueError:
        body = None
    body = body if isinstance(body, dict) else {}
    pause = 0.0
    if headers["X-RateLimit-Remaining"] == "0":
        pause = _seconds(headers["X-RateLimit-Reset-After"])
    if status == 429:
        asked = max(_seconds(body.get("retry_after")), _seconds(headers["Retry-After"]), pause)
        everywhere = body.get("global") is True or headers["X-RateLimit-Global"] == "true"
        return Reply(status, asked or 60, everywhere, "Discord asked for a pause (429).")
    code = f", error {body['code']}" if type(body.get("code")) is int else ""
    meaning = " The fault is on its side." if status >= 500 else MEANINGS.get(status, "")
    return Reply(status, pause, why=f"Discord answered {status}{code[:20]}.{meaning}")


def _seconds(value: Any) -> float:
    try:
        seconds = float(value)
    except (TypeError, ValueError, OverflowError):
        return 0
    return min(seconds, LONGEST_PAUSE) if math.isfinite(seconds) and seconds > 0 else 0
