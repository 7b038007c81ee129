"""The cache that rate limits and spent codes are counted in, when there is a Redis."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import redis
from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisSerializer
from redis.backoff import NoBackoff
from redis.retry import Retry

from chronicle.hosting.redis_address import for_redis_py

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 1
REST_SECONDS = 15
PACKING = RedisSerializer()

T = TypeVar("T")


@dataclass
class Line:
    client: redis.Redis
    resting_until: float = 0


@cache
def line_to(url: str) -> Line:
    """One for the process, since Django makes a cache object for each request."""
    return Line(
        redis.Redis.from_url(
            for_redis_py(url),
            socket_connect_timeout=TIMEOUT_SECONDS,
            socket_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 1, (redis.ConnectionError,)),
        )
    )


class SharedCounts(LocMemCache):
    """Redis while it answers, and this process's memory while it does not.

    allauth takes a failed `add` to mean that a limit is reached, so a cache that only swallowed
    errors would turn everyone away. It uses these four calls, and only they are shared: `clear`
    leaves alone a Redis that also holds Celery's queue.
    """

    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(url, params)
        self._url = url

    def add(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        name, life, own = self.make_key(key, version), self._life(timeout), super().add
        return self._either(
            lambda shared: bool(shared.set(name, PACKING.dumps(value), px=life, nx=True)),
            lambda: own(key, value, timeout, version),
        )

    def set(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        name, life, own = self.make_key(key, version), self._life(timeout), super().set
        self._either(
            lambda shared: shared.set(name, PACKING.dumps(value), px=life),
            lambda: own(key, value, timeout, version),
        )

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        def fetch(shared: redis.Redis) -> Any:
            found: Any = shared.get(self.make_key(key, version))
            return default if found is None else PACKING.loads(found)

        own = super().get
        return self._either(fetch, lambda: own(key, default, version))

    def delete(self, key: Any, version: int | None = None) -> bool:
        name, own = self.make_key(key, version), super().delete
        return self._either(lambda shared: bool(shared.delete(name)), lambda: own(key, version))

    def _life(self, timeout: Any) -> int | None:
        seconds = self.default_timeout if timeout is DEFAULT_TIMEOUT else timeout
        return None if seconds is None else max(1, int(seconds * 1000))

    def _either(self, shared: Callable[[redis.Redis], T], own: Callable[[], T]) -> T:
        line = line_to(self._url)
        if time.monotonic() >= line.resting_until:
            try:
                return shared(line.client)
            except redis.RedisError as error:
                # One sign-in makes some twenty calls, and must not wait out each of them.
                line.resting_until = time.monotonic() + REST_SECONDS
                logger.warning("Redis failed, so each process counts sign-ins alone: %s", error)
        return own()
