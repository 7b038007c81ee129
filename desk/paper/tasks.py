import logging
from threading import Lock, Thread

from celery import shared_task
from django.conf import settings
from django.db import connection
from kombu.exceptions import OperationalError

from desk.paper import jobs

logger = logging.getLogger(__name__)
_one_at_a_time = Lock()


@shared_task
def make_pdf(job_id: int) -> None:
    jobs.carry_out(job_id)


def hurry(job_id: int) -> None:
    """Have it started now, without waiting for it. A lost message only delays it."""
    if settings.CELERY_TASK_ALWAYS_EAGER:
        # An eager task runs in its caller, which would hold up the page that shows its progress.
        Thread(target=_in_this_process, args=[job_id], name="printer", daemon=True).start()
        return
    try:
        make_pdf.apply_async((job_id,), retry=False)
    except OperationalError:
        logger.warning("Redis did not answer; print job %s waits for the next tick", job_id)


def _in_this_process(job_id: int) -> None:
    with _one_at_a_time:
        try:
            make_pdf.delay(job_id)
        except Exception:
            logger.exception("Print job %s waits for a later tick", job_id)
        finally:
            connection.close()


def tend() -> None:
    """For each tick: start the jobs that nobody is making, and drop what has expired."""
    for job_id in jobs.waiting():
        hurry(job_id)
    jobs.clear_away()
