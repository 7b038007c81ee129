"""Telling open streams about a change, once it has committed."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.db import transaction
from redis import RedisError

from chronicle.push import relay
from chronicle.push.hub import hub
from chronicle.push.news import Change, Dismissal, News, Update

__all__ = ["Update", "end_streams", "publish"]

logger = logging.getLogger(__name__)


def publish(path: str, render: Callable[[], Update]) -> None:
    """`path` is the streams' `request.path`. A failure is logged, and fails no command."""
    transaction.on_commit(lambda: _tell(Change(path, render())), robust=True)


def end_streams(member_id: int) -> None:
    """Her pages then reconnect, and their views decide afresh what she may see."""
    transaction.on_commit(lambda: _tell(Dismissal(member_id)), robust=True)


def _tell(news: News) -> None:
    if settings.REDIS_URL:
        try:
            relay.send(settings.REDIS_URL, news)
            return
        except RedisError as error:
            logger.warning("Only this process's live pages were told of a change: %s", error)
    hub.post(news)
