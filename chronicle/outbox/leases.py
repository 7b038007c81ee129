"""One sender at a time on each channel, without a database lock held while it talks."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from chronicle import clock
from chronicle.models import Courier

# Far longer than one letter can take, since it is renewed before each.
LEASE = timedelta(minutes=5)
# After this many seconds a round begins no more letters, and leaves the rest to the next tick.
ROUND = 20


class Lease:
    def __init__(self, channel: str) -> None:
        self.holder = secrets.token_hex(16)
        self.mine = Courier.objects.filter(channel=channel, holder=self.holder)
        self.ends = time.monotonic() + ROUND

    def goes_on(self) -> bool:
        """Ask before each message."""
        return time.monotonic() < self.ends and bool(self.mine.update(until=clock.now() + LEASE))


def is_held(channel: str) -> bool:
    return (
        Courier.objects.filter(channel=channel, until__gt=clock.now()).exclude(holder="").exists()
    )


@contextmanager
def taken(channel: str) -> Iterator[Lease | None]:
    lease, now = Lease(channel), clock.now()
    Courier.objects.get_or_create(channel=channel, defaults={"until": now})
    row = Courier.objects.filter(channel=channel)
    free = row.filter(holder="") | row.filter(until__lte=now)
    if not free.update(holder=lease.holder, until=now + LEASE):
        yield None
        return
    try:
        yield lease
    finally:
        lease.mine.update(holder="")
