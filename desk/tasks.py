import logging
from collections.abc import Callable

from celery import shared_task

from chronicle.outbox import dispatch
from desk.clockwork.machinery import note_tick
from desk.imports import tasks as imports
from desk.paper import tasks as paper
from downtime.night import orders, schedule
from downtime.periods import schedule as periods
from heritage.matches import computing
from karma.tokens import services as tokens

logger = logging.getLogger(__name__)


@shared_task
def settle_due() -> None:
    """Do whatever is due. Beat and the ticker both call this; it is safe at any time."""
    try:
        note_tick()
    except Exception:
        logger.exception("Could not note the tick")
    for order_id in orders.waiting():
        _attempt(orders.carry_out, order_id, "order")
    for chronicle_id in schedule.near_a_turn():
        _attempt(schedule.catch_up, chronicle_id, "chronicle")
    for chronicle_id in periods.near_a_deadline():
        _attempt(periods.keep_deadline, chronicle_id, "the period of chronicle")
    for chronicle_id in tokens.with_newcomers():
        _attempt(tokens.deal_to_newcomers, chronicle_id, "the tokens of chronicle")
    for tend, what in (
        (dispatch.tend, "the outbox"),
        (paper.tend, "the print jobs"),
        (imports.tend, "the imports"),
    ):
        try:
            tend()
        except Exception:
            logger.exception("Could not tend %s", what)
    for match_id in computing.left_to_the_computer():
        _attempt(computing.catch_up, match_id, "the computer's turn in match")


def _attempt(work: Callable[[int], object], pk: int, what: str) -> None:
    # One chronicle's trouble must not stop another's night. The next tick tries it again.
    try:
        work(pk)
    except Exception:
        logger.exception("Could not settle %s %s", what, pk)
