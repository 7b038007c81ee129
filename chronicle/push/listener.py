"""One stream's queue: what it has yet to send, and whether it must end."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from chronicle.push.news import Update


@dataclass(frozen=True)
class Opening:
    """Whom the view let in, and what it showed her."""

    member_id: int
    audiences: Sequence[str]
    version: int
    html: str


class Listener:
    """It listens before its view has run, so at first it cannot know what concerns it."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.opening: Opening | None = None
        self.stirred = asyncio.Event()
        self.ended = asyncio.Event()
        # Every part is a full snapshot, so the newest for each audience is the whole queue.
        self.waiting: dict[str, tuple[int, str]] = {}
        self._dismissed: set[int] = set()
        self._version = 0
        self._html = ""

    def open(self, opening: Opening) -> None:
        self.opening = opening
        self._version, self._html = opening.version, opening.html
        if opening.member_id in self._dismissed:
            self.ended.set()

    def offer(self, update: Update) -> None:
        for audience in self.opening.audiences if self.opening else update.parts:
            held = self.waiting.get(audience)
            if audience in update.parts and (held is None or update.version > held[0]):
                self.waiting[audience] = (update.version, update.parts[audience])
                self.stirred.set()

    def dismiss(self, member_id: int) -> None:
        if self.opening is None:
            self._dismissed.add(member_id)
        elif self.opening.member_id == member_id:
            self.ended.set()

    def take(self) -> str | None:
        """The HTML to send next, if there is any."""
        assert self.opening
        hers = [self.waiting[each] for each in self.opening.audiences if each in self.waiting]
        self.waiting.clear()
        self.stirred.clear()
        if not hers or self.ended.is_set():
            return None
        # Of equals, max() keeps the first, which is the audience that she prefers.
        version, html = max(hers, key=lambda part: part[0])
        if version <= self._version:
            return None
        # Sending the same page again would tell her that something secret had happened.
        changed = html != self._html
        self._version, self._html = version, html
        return html if changed else None
