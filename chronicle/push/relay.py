"""Carrying news between processes, over Redis pub/sub."""

import asyncio
import logging
from functools import cache

import redis
import redis.asyncio
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry as AsyncRetry
from redis.backoff import NoBackoff
from redis.retry import Retry

from chronicle.hosting.redis_address import for_redis_py
from chronicle.push.hub import hub
from chronicle.push.news import News, pack, unpack

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 2
QUIET_SECONDS = 10
RETRY_SECONDS = 1


def send(url: str, news: News) -> None:
    _publisher(url).publish(_channel(url), pack(news))


@cache
def _publisher(url: str) -> redis.Redis:
    return redis.Redis.from_url(
        for_redis_py(url),
        socket_connect_timeout=TIMEOUT_SECONDS,
        socket_timeout=TIMEOUT_SECONDS,
        # Once more for a pooled connection that has died, but not after a timeout: she waits.
        retry=Retry(NoBackoff(), 1, (redis.ConnectionError,)),
    )


def _channel(url: str) -> str:
    # Channels ignore the database number, which is all that parts two installations on one Redis.
    return f"nightledger:push:{_publisher(url).get_connection_kwargs().get('db', 0)}"


class Subscriber:
    """The one connection on which this process hears every process's news."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._subscribed = False
        self._tried = asyncio.Event()
        self._task = asyncio.create_task(self._keep_listening())

    async def is_listening(self) -> bool:
        await self._tried.wait()
        return self._subscribed

    async def _keep_listening(self) -> None:
        while True:
            try:
                await self._listen()
            except Exception as error:
                if self._subscribed or not self._tried.is_set():
                    logger.warning("Live pages cannot hear Redis, and will poll: %s", error)
            self._subscribed = False
            self._tried.set()
            # Redis keeps nothing for an absent subscriber, so only a new snapshot is sure.
            hub.end_all()
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self) -> None:
        client = redis.asyncio.Redis.from_url(
            for_redis_py(self._url),
            socket_connect_timeout=TIMEOUT_SECONDS,
            socket_timeout=TIMEOUT_SECONDS,
            # A retry would subscribe again in silence, and hide the gap.
            retry=AsyncRetry(NoBackoff(), 0),
        )
        async with client, client.pubsub() as pubsub:
            await pubsub.subscribe(_channel(self._url))
            await self._read(pubsub)

    async def _read(self, pubsub: PubSub) -> None:
        answer_due = True
        while True:
            wait = QUIET_SECONDS if self._subscribed else TIMEOUT_SECONDS
            message = await pubsub.get_message(timeout=wait)
            if message is None:
                if answer_due:
                    raise redis.TimeoutError("Redis has stopped answering.")
                await pubsub.ping()
            elif message["type"] == "message":
                hub.deliver(unpack(message["data"]))
            elif message["type"] == "subscribe":
                if self._subscribed:
                    raise redis.ConnectionError("The connection was replaced.")
                self._subscribed = True
                self._tried.set()
            answer_due = message is None
