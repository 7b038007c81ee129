import logging

from celery import shared_task

from chronicle.hosting.handing_off import hand_off
from downtime.night import orders

logger = logging.getLogger(__name__)


@shared_task
def carry_out_order(order_id: int) -> None:
    orders.carry_out(order_id)


def hurry(order_id: int) -> None:
    """Ask a worker to start now. The order is in the database, so a lost message only delays it."""
    if not hand_off(carry_out_order, order_id):
        logger.warning("Redis did not answer; order %s waits for the next tick", order_id)
