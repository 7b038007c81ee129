"""Whether what works in the background is working. Nothing here repeats an address or an error."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry

from chronicle import clock
from chronicle.hosting.redis_address import for_redis_py
from desk.clockwork.models import Tick

REDIS_SECONDS = 1


def note_tick() -> None:
    now = clock.now()
    if not Tick.objects.update(at=now):
        Tick.objects.bulk_create([Tick(pk=1, at=now)], ignore_conflicts=True)


def patience() -> timedelta:
    """How late anything may be before it is stuck. One long night can hold up several ticks."""
    return max(timedelta(minutes=5), timedelta(seconds=3 * settings.TICK_SECONDS))


@dataclass(frozen=True)
class Machinery:
    now: datetime
    last_tick: datetime | None
    # None where the installation does without it.
    redis_answers: bool | None

    @property
    def late(self) -> datetime:
        """Whatever has waited since before this is stuck."""
        return self.now - patience()

    @property
    def is_ticking(self) -> bool:
        return self.last_tick is not None and self.last_tick > self.late

    @property
    def is_sound(self) -> bool:
        return self.is_ticking and self.redis_answers is not False


def inspect() -> Machinery:
    last_tick = Tick.objects.values_list("at", flat=True).first()
    return Machinery(clock.now(), last_tick, _redis_answers() if settings.REDIS_URL else None)


def _redis_answers() -> bool:
    try:
        with redis.Redis.from_url(
            for_redis_py(settings.REDIS_URL),
            socket_connect_timeout=REDIS_SECONDS,
            socket_timeout=REDIS_SECONDS,
            retry=Retry(NoBackoff(), 0),
        ) as client:
            return bool(client.ping())
    except (redis.RedisError, OSError, ValueError):
        return False
