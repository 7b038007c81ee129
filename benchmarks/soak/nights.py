"""Turning the night, by a storyteller's order or by the schedule, one at a time."""

from datetime import date, timedelta
from threading import Event

from benchmarks.soak import world
from benchmarks.soak.phone import Phone
from benchmarks.soak.record import Kind
from benchmarks.soak.waiting import Deadline
from chronicle.journal.writing import SCHEDULE
from chronicle.models import Role


class Nights:
    def __init__(self, teller: Phone, deadline: Deadline) -> None:
        self.teller, self.deadline = teller, deadline
        self.truce = Event()
        # Each night that was asked for, and the role that should have turned it.
        self.asked: list[tuple[date, str]] = []

    def order(self) -> None:
        night, path = self._ask(Role.STORYTELLER.value), self.teller.member.url("turn")

        # It is refused if someone has run out of blood since the preview.
        def placed() -> object:
            form = self.teller.form(path, having="seen")
            return form and self.teller.submit(Kind.ORDER, (night,), path, form, r"/(\d+)/$").row

        self.deadline.until(f"the order for {night} was taken", placed)

    def schedule(self) -> None:
        self._ask(SCHEDULE)
        self.truce.set()
        world.bring_the_hour()

    def has_turned(self) -> bool:
        return world.tonight() > self.asked[-1][0]

    def wait(self) -> None:
        self.deadline.until(f"{self.asked[-1][0]} was settled", self.has_turned, every=0.5)
        self.truce.clear()

    def _ask(self, role: str) -> date:
        night = world.FIRST_NIGHT + timedelta(days=len(self.asked))
        self.asked.append((night, role))
        return night
