"""This process's open streams. Only `post` may be called from outside the event loop."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from chronicle.push.listener import Listener
from chronicle.push.news import Dismissal, News


class Hub:
    def __init__(self) -> None:
        self.listeners: set[Listener] = set()
        self._loop: asyncio.AbstractEventLoop | None = None

    @contextmanager
    def listening(self, path: str) -> Iterator[Listener]:
        self._loop = asyncio.get_running_loop()
        listener = Listener(path)
        self.listeners.add(listener)
        try:
            yield listener
        finally:
            self.listeners.remove(listener)

    def streams_of(self, member_id: int) -> int:
        return sum(
            each.opening is not None and each.opening.member_id == member_id
            for each in self.listeners
        )

    def post(self, news: News) -> None:
        if self._loop:
            # The loop has closed if the server has stopped, and then nobody is listening.
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(self.deliver, news)

    def deliver(self, news: News) -> None:
        for listener in self.listeners:
            if isinstance(news, Dismissal):
                listener.dismiss(news.member_id)
            elif listener.path == news.path:
                listener.offer(news.update)

    def end_all(self) -> None:
        for listener in self.listeners:
            listener.ended.set()


hub = Hub()
