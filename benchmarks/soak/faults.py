"""What is broken, and what must be seen while it is."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from benchmarks.soak import snare
from benchmarks.soak.nights import Nights
from benchmarks.soak.phone import Phone
from benchmarks.soak.processes import Process
from benchmarks.soak.record import Kind
from benchmarks.soak.rig import Rig
from benchmarks.soak.world import PASSWORD, World

# How many wrong passwords one account is allowed.
WRONG_PASSWORDS = 5


@dataclass(frozen=True)
class Blow:
    name: str
    # Forms that were on their way when it landed.
    in_flight: int
    seconds_down: float
    acknowledged_meanwhile: int
    slowest_answer: float | None


class Faults:
    def __init__(self, rig: Rig, world: World, nights: Nights) -> None:
        self.rig, self.world, self.nights = rig, world, nights
        self.teller, self.record = nights.teller, nights.teller.record
        self.until = nights.deadline.until
        self.turner = rig.worker if rig.hosted else rig.webs[0]
        self.landed: list[Blow] = []

    def planned(self) -> list[Callable[[], None]]:
        web, order, scheduled = self.kill_web, self.kill_in_an_order, self.kill_in_a_scheduled_night
        if not self.rig.hosted:
            return [web, order, scheduled]
        # Redis goes just after an early night, while everyone still has rounds and hunts left.
        return [web, order, self.restart_redis, scheduled, self.kill_worker, self.restart_postgres]

    def kill_web(self) -> None:
        with self._down(self.rig.webs[0], "Kill {}"):
            pass

    def kill_in_an_order(self) -> None:
        self._kill_in_a_night(self.nights.order, "Kill {} inside an ordered night")

    def kill_in_a_scheduled_night(self) -> None:
        self._kill_in_a_night(self.nights.schedule, "Kill {} inside a scheduled night")

    def _kill_in_a_night(self, begin: Callable[[], None], name: str) -> None:
        snare.arm()
        # Without a worker, the request that orders the night is the one that is held and killed.
        with ThreadPoolExecutor(1) as aside:
            begun = aside.submit(begin)
            try:
                self.until("a night was caught half done", snare.has_sprung)
                with self._down(self.turner, name):
                    self._expect(not self.nights.has_turned(), "A night outlived its killing.")
                self.until("the night was asked for", begun.done)
            except BaseException:
                self.record.abandoned.set()
                raise
            begun.result()
        self.nights.wait()

    def kill_worker(self) -> None:
        with self._down(self.rig.worker, "Kill {}, and order a night"):
            self.nights.order()
        self.nights.wait()

    def restart_redis(self) -> None:
        with self._down(self.rig.redis, "Kill Redis, and order a night"):
            before = len(self.record.acknowledged)
            self.nights.order()
            self._sign_in_without_redis()
            self._expect(self._health() == 200, "Without Redis, /healthz failed.")
            self._expect(self._says_redis_is_down(), "The clockwork page missed the lost Redis.")
            self.until(
                "every kind of act succeeded without Redis",
                lambda: set(self.record.kinds_since(before)) >= set(Kind) - {Kind.SCENE},
            )
        self._expect(not self._says_redis_is_down(), "The clockwork page missed Redis's return.")
        self.nights.wait()

    def _sign_in_without_redis(self) -> None:
        (first, _), (second, _) = self.world.players[:2]
        reply = Phone(first, self.teller.port, self.record).try_password(PASSWORD)
        self._expect(reply.status == 302, "Without Redis, a player could not sign in.")
        forgetful = Phone(second, self.teller.port, self.record)
        for _ in range(WRONG_PASSWORDS):
            forgetful.try_password("not this")
        reply = forgetful.try_password(PASSWORD)
        self._expect(reply.status != 302, "Without Redis, wrong passwords had no limit.")

    def _says_redis_is_down(self) -> bool:
        return "Redis does not answer" in self.teller.read(self.teller.member.url("clockwork"))

    def restart_postgres(self) -> None:
        postgres, before = self.rig.postgres, len(self.record.turned_away)
        with self._down(postgres, "Stop PostgreSQL at once"):
            self._expect(self._health() == 503, "Without PostgreSQL, /healthz did not say so.")
            self.until("a phone was told why", lambda: len(self.record.turned_away) > before)
        self._expect(
            postgres.said("automatic recovery"), "PostgreSQL had no crash to recover from."
        )
        for port in self.rig.ports:
            self._expect(self._health(port) == 200, "A web process's pool did not recover.")
        self.nights.schedule()
        self.nights.wait()

    def _health(self, port: int | None = None) -> int | None:
        monitor = Phone(self.teller.member, port or self.teller.port, self.record)
        reply = monitor.request("/healthz")
        return reply.status if reply else None

    def _expect(self, held: object, otherwise: str) -> None:
        if not held:
            self.record.troubles.append(otherwise)

    @contextmanager
    def _down(self, process: Process, name: str) -> Iterator[None]:
        """Strike while a form is on its way, and afterwards wait until play has resumed."""
        record, port = self.record, self.rig.ports[0]

        def is_busy() -> bool:
            return port in list(record.in_flight.values())

        in_flight = 0
        while not in_flight:
            self.until(f"there was traffic to strike {process.name} in", is_busy, every=0.01)
            in_flight = len(record.in_flight)
        process.kill()
        began, acts, waits = time.monotonic(), len(record.acknowledged), len(record.waits)
        yield
        process.start()
        back = len(record.acknowledged)
        slowest = max(record.waits[waits:], default=None)
        blow = Blow(
            name.format(process.name), in_flight, time.monotonic() - began, back - acts, slowest
        )
        self.until(f"play resumed after “{blow.name}”", lambda: len(record.acknowledged) > back)
        self.landed.append(blow)
