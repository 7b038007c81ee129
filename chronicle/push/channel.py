"""The ASGI wrapper that keeps a response open after its view has finished.

A streaming Django view would hold a thread and a database connection for as long as the page
was open. Here an open stream costs a few asyncio tasks.
"""

import asyncio
import random
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings

from chronicle.push import events
from chronicle.push.hub import hub
from chronicle.push.listener import Listener, Opening
from chronicle.push.relay import Subscriber

Scope = dict[str, Any]
Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]
Headers = list[tuple[bytes, bytes]]

HANDOVER = "nightledger.push"
# Each takes a thread and a pooled connection, and commands need some of the pool too.
OPENING_AT_ONCE = 6
STREAMS_PER_MEMBER = 12
# live.js gives a stream up after missing two.
HEARTBEAT_SECONDS = 15.0
# Access is checked only on opening. The spread keeps a hall of phones from returning together.
LIFE_SECONDS = (600.0, 900.0)
FAREWELL_SECONDS = 5


@dataclass
class Handover:
    """What `stream` and its response leave for the wrapper."""

    opening: Opening | None = None
    headers: Headers = field(default_factory=list)


class PushChannel:
    def __init__(self, django: Application) -> None:
        self._django = django
        self._loop: asyncio.AbstractEventLoop | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not _wants_a_stream(scope):
            return await self._django(scope, receive, send)
        self._start()
        # Before the view reads its snapshot, so that no update falls between the two.
        with hub.listening(scope["path"]) as listener:
            if self._subscriber and not await self._subscriber.is_listening():
                # She still gets a true snapshot, and her page comes back for the next.
                listener.ended.set()
            handover = await self._ask_view(scope, receive, send)
            if not (opening := handover.opening):
                return None
            if hub.streams_of(opening.member_id) >= STREAMS_PER_MEMBER:
                return await _refuse(send)
            listener.open(opening)
            await _begin(send, handover.headers, opening.html)
            await _hold(listener, receive, send)
        # A reader who has stalled never makes room for the last bytes.
        with suppress(TimeoutError):
            async with asyncio.timeout(FAREWELL_SECONDS):
                await send({"type": "http.response.body"})
        return None

    def _start(self) -> None:
        """These belong to an event loop, and there is none yet when the wrapper is made."""
        if self._loop is not (loop := asyncio.get_running_loop()):
            self._loop = loop
            self._turns = asyncio.Semaphore(OPENING_AT_ONCE)
            self._subscriber = Subscriber(settings.REDIS_URL) if settings.REDIS_URL else None

    async def _ask_view(self, scope: Scope, receive: Receive, send: Send) -> Handover:
        """Hold back the view's response if it opens a stream, and otherwise pass it on."""
        handover = Handover()
        turn = AsyncExitStack()

        async def intercept(message: Message) -> None:
            if message["type"] == "http.response.start":
                if handover.opening and _is_a_stream(message):
                    handover.headers = list(message["headers"])
                else:
                    handover.opening = None
                    # A slow download must not keep streams from opening.
                    await turn.aclose()
            if not handover.opening:
                await send(message)

        async with turn:
            await turn.enter_async_context(self._turns)
            await self._django({**scope, HANDOVER: handover}, receive, intercept)
        # Django sends nothing to a client who left while the view was running.
        return handover if handover.headers else Handover()


def _wants_a_stream(scope: Scope) -> bool:
    if scope["type"] != "http" or scope["method"] != "GET":
        return False
    headers = dict(scope["headers"])
    # A body that never came would keep its turn for ever.
    has_body = b"transfer-encoding" in headers or headers.get(b"content-length", b"0") != b"0"
    return events.MEDIA_TYPE.encode() in headers.get(b"accept", b"") and not has_body


def _is_a_stream(start: Message) -> bool:
    headers = {name.lower(): value for name, value in start["headers"]}
    return start["status"] == 200 and headers.get(b"content-type") == events.MEDIA_TYPE.encode()


async def _refuse(send: Send) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"cache-control", b"no-store")]
    why = f"You have {STREAMS_PER_MEMBER} live pages open, which is the limit. Close one."
    await send({"type": "http.response.start", "status": 429, "headers": headers})
    await send({"type": "http.response.body", "body": why.encode()})


async def _begin(send: Send, headers: Headers, html: str) -> None:
    # The length was the snapshot's alone, and `@page` sets its own Cache-Control.
    kept = [
        pair for pair in headers if pair[0].lower() not in (b"content-length", b"cache-control")
    ]
    kept.append((b"cache-control", b"no-store"))
    await send({"type": "http.response.start", "status": 200, "headers": kept})
    await _write(send, events.snapshot(html))


async def _hold(listener: Listener, receive: Receive, send: Send) -> None:
    if listener.ended.is_set():
        return
    waits = (listener.ended.wait(), _departure(receive), _pump(listener, send))
    tasks = [asyncio.create_task(wait) for wait in waits]
    try:
        life = random.uniform(*LIFE_SECONDS)
        done, _ = await asyncio.wait(tasks, timeout=life, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    for task in done:
        # Some servers report a departed client by raising this from send.
        with suppress(OSError):
            task.result()


async def _departure(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _pump(listener: Listener, send: Send) -> None:
    clock = asyncio.get_running_loop().time
    while True:
        await _write(send, events.HEARTBEAT)
        # Updates never put it off: a late heartbeat would betray one that she was not sent.
        due = clock() + HEARTBEAT_SECONDS
        while await _stirred_by(listener, due):
            if (html := listener.take()) is not None:
                await _write(send, events.snapshot(html))


async def _stirred_by(listener: Listener, deadline: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline):
            return await listener.stirred.wait()
    return False


async def _write(send: Send, event: bytes) -> None:
    await send({"type": "http.response.body", "body": event, "more_body": True})
