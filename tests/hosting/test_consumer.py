"""A worker that loses Redis while it holds a message that it has not begun."""

from contextlib import suppress

import pytest
from celery.utils.imports import symbol_by_name
from celery.worker.consumer import Consumer as CelerysOwn

from chronicle.celery import app
from tests.support.own_redis import NEEDS_REDIS, own_redis  # noqa: F401

pytestmark = [*NEEDS_REDIS, pytest.mark.once]


def lose_redis(redis, kind):
    worker = kind.__new__(kind)
    worker.app = app
    worker.connection = app.connection_for_read(
        redis.url, transport_options={"polling_interval": 600}
    )
    first, second = worker.connection.default_channel, worker.connection.channel()
    first.queue_declare("work")
    first.basic_publish(first.prepare_message("tick"), "", "work")
    assert first.basic_get("work")
    # Or kombu would try once more to put the message back, as the tests exit.
    first.qos._on_collect.cancel()
    for channel in (first, second):
        channel.basic_consume("work", False, print, str(id(channel)))
    # Both are left waiting on Redis, as a worker's are.
    with suppress(TimeoutError):
        worker.connection.drain_events(timeout=0.05)
    redis.stop()
    worker.on_connection_error_after_connected(ConnectionError())
    return worker


def test_celerys_own_consumer_would_end_the_worker(redis):
    with pytest.raises(AttributeError, match="hostname"):
        lose_redis(redis, CelerysOwn)


def test_ours_goes_on_to_reconnect(redis, caplog):
    worker = lose_redis(redis, symbol_by_name(app.conf.worker_consumer))

    assert worker.connection is None
    assert "did not close cleanly" in caplog.text
