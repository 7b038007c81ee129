"""Beat's stand-in where there is no Redis: a thread inside the server."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from django.conf import settings
from django.db import connection

from desk.tasks import settle_due

logger = logging.getLogger(__name__)


@contextmanager
def ticking() -> Iterator[None]:
    stop = Event()
    # A daemon, because a night cut short by exit is rolled back and settled at the next start.
    Thread(target=_tick, args=[stop], name="ticker", daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def _tick(stop: Event) -> None:
    while not stop.is_set():
        try:
            settle_due.delay()
        except Exception:
            logger.exception("The tick failed")
        finally:
            connection.close()
        stop.wait(settings.TICK_SECONDS)
