"""Waiting, but never for ever."""

import time
from collections.abc import Callable


class Stuck(Exception):
    """The run cannot go on. Its text says what did not happen."""


class Deadline:
    def __init__(self, seconds: float, watch: Callable[[], None] = lambda: None) -> None:
        """`watch` raises when there is no point in waiting any longer."""
        self._at, self._watch = time.monotonic() + seconds, watch

    @property
    def has_passed(self) -> bool:
        return time.monotonic() > self._at

    def until(self, what: str, condition: Callable[[], object], *, every: float = 0.2) -> None:
        while not condition():
            self._watch()
            if self.has_passed:
                raise Stuck(f"Time ran out before {what}.")
            time.sleep(every)
