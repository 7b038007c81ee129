"""A lock that goes to whoever has waited longest. `threading.Lock` promises no order."""

from collections import deque
from threading import Event, Lock


class Turns:
    def __init__(self) -> None:
        self._guard = Lock()
        # The first has the turn.
        self._line: deque[Event] = deque()

    def __len__(self) -> int:
        return len(self._line)

    def take(self, seconds: float) -> Event | None:
        """A ticket to give back, or None if the turn did not come in time."""
        ticket, came = Event(), False
        with self._guard:
            self._line.append(ticket)
            self._line[0].set()
        try:
            came = ticket.wait(seconds)
        finally:
            if not came:
                self.give_back(ticket)
        return ticket if came else None

    def give_back(self, ticket: Event) -> None:
        with self._guard:
            self._line.remove(ticket)
            if self._line:
                self._line[0].set()
