"""Everyone who plays, each in a thread of her own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Event, Thread

from benchmarks.soak.fighting import run_fights
from benchmarks.soak.phone import Abandoned, Phone
from benchmarks.soak.players import Player, answer_the_queue
from benchmarks.soak.record import Record
from benchmarks.soak.waiting import Deadline, Stuck
from benchmarks.soak.world import PASSWORD, World
from chronicle.models import Member


class Crowd:
    def __init__(self, world: World, ports: list[int], record: Record) -> None:
        self.world, self.record = world, record

        def phones(members: list[Member]) -> list[Phone]:
            return [Phone(her, ports[n % len(ports)], record) for n, her in enumerate(members)]

        self.teller, *self.narrators = phones([world.storyteller, *world.narrators])
        self.players = phones([member for member, _ in world.players])

    def sign_in(self) -> None:
        for phone in (self.teller, *self.narrators, *self.players):
            if phone.try_password(PASSWORD).status != 302:
                raise Stuck(f"{phone.username} could not sign in.")

    @contextmanager
    def playing(self, pause: float, truce: Event, deadline: Deadline) -> Iterator[None]:
        parts: list[Callable[[], None]] = [partial(answer_the_queue, self.teller)]
        for phone, (_, character) in zip(self.players, self.world.players, strict=True):
            parts.append(partial(Player(phone, character, self.world).play, pause))
        for number, narrator in enumerate(self.narrators):
            hers = self.players[number :: len(self.narrators)]
            parts.append(partial(run_fights, narrator, hers, truce))
        threads = [Thread(target=self._play, args=[part], daemon=True) for part in parts]
        for thread in threads:
            thread.start()
        yield
        self.record.closing.set()
        deadline.until("everyone had her answer", lambda: not any(map(Thread.is_alive, threads)))

    def _play(self, part: Callable[[], None]) -> None:
        try:
            part()
        except Abandoned:
            pass
        except Exception as error:
            self.record.troubles.append(f"A phone gave up: {error!r}")
