"""Setting the channels going, each apart from the other and from whoever asked."""

import logging
from threading import Thread

from celery import shared_task
from django.conf import settings
from django.db import connection, transaction

from chronicle.hosting.handing_off import hand_off
from chronicle.outbox import by_discord, by_mail, gathering, leases, outcomes
from chronicle.outbox.models import Channel

logger = logging.getLogger(__name__)

CHANNELS = {Channel.MAIL.value: by_mail, Channel.DISCORD.value: by_discord}


def tend() -> None:
    """The outbox's share of the due task. It talks to no mail server and not to Discord."""
    gathering.gather()
    start()
    outcomes.prune()


def soon() -> None:
    """For a letter that someone is waiting for: do not leave it to the next tick."""
    transaction.on_commit(start, robust=True)


def start() -> None:
    for channel, way in CHANNELS.items():
        if not way.due().exists() or leases.is_held(channel):
            continue
        if settings.CELERY_TASK_ALWAYS_EAGER:
            # There is no worker, and the ticker must get back to the nights.
            Thread(target=_in_a_thread, args=[channel], name="outbox", daemon=True).start()
            continue
        if not hand_off(send_due, channel):
            logger.warning("Redis did not answer, so the outbox waits for the next tick.")


@shared_task
def send_due(channel: str) -> None:
    with leases.taken(channel) as lease:
        if lease:
            CHANNELS[channel].send(lease)


def _in_a_thread(channel: str) -> None:
    try:
        send_due(channel)
    except Exception:
        logger.exception("Could not send by %s", channel)
    finally:
        connection.close()
