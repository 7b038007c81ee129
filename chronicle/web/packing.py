"""Gzip and lifetimes for static files. ServeStatic has both only after a build step."""

import gzip
from collections.abc import Awaitable, Callable
from functools import lru_cache
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings

from chronicle.web.pinning import digest, lifetime

TEXT = (".css", ".js", ".svg")
Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]


@lru_cache(maxsize=256)
def _packed(body: bytes) -> bytes:
    return gzip.compress(body, compresslevel=6, mtime=0)


def _wants_it_packed(scope: Message) -> bool:
    if scope["type"] != "http" or scope["method"] != "GET":
        return False
    accepted = dict(scope["headers"]).get(b"accept-encoding", b"").replace(b" ", b"").split(b",")
    path = scope["path"]
    return b"gzip" in accepted and path.startswith(settings.STATIC_URL) and path.endswith(TEXT)


class PackStatic:
    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self.application = application

    async def __call__(self, scope: Message, receive: object, send: Send) -> None:
        if not _wants_it_packed(scope):
            return await self.application(scope, receive, send)
        held: list[Message] = []

        async def pack(message: Message) -> None:
            if not held and message.get("status") != 200:
                return await send(message)
            held.append(message)
            if len(held) == 1 or message.get("more_body"):
                return None
            start, *pieces = held
            body = _packed(b"".join(piece["body"] for piece in pieces))
            headers = dict(start["headers"]) | {
                b"content-encoding": b"gzip",
                b"content-length": b"%d" % len(body),
                b"vary": b"Accept-Encoding",
            }
            await send(start | {"headers": list(headers.items())})
            return await send({"type": "http.response.body", "body": body})

        # With its extensions, a server would be handed the file and not its bytes.
        return await self.application(scope | {"extensions": {}}, receive, pack)


def tag_by_content(headers: Headers, path: str, url: str) -> None:
    """ServeStatic's own tag is a time and a size, which two releases of a file may share."""
    headers["ETag"] = f'"{digest(Path(path).read_bytes())}"'


class DateStatic:
    """Says how long a file keeps. That depends on the query, which ServeStatic does not read."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Message, receive: object, send: Send) -> None:
        async def date(message: Message) -> None:
            if message.get("status") in (200, 206, 304):
                keeps = lifetime(scope["path"], scope["query_string"].decode("latin-1"))
                headers = dict(message["headers"]) | {b"cache-control": keeps.encode()}
                message = message | {"headers": list(headers.items())}
            await send(message)

        is_static = scope["type"] == "http" and scope["path"] in self.application.files
        await self.application(scope, receive, date if is_static else send)
