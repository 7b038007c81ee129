import logging
from threading import Lock, Thread

from celery import shared_task
from django.conf import settings
from django.db import connection
from kombu.exceptions import OperationalError

from desk.imports import jobs

logger = logging.getLogger(__name__)
_one_at_a_time = Lock()


@shared_task
def work_on_import(import_id: int) -> None:
    jobs.carry_out(import_id)


def hurry(import_id: int) -> None:
    """Have it started now, without waiting for it. A lost message only delays it."""
    if settings.CELERY_TASK_ALWAYS_EAGER:
        # An eager task runs in its caller, which would hold up the page that shows its progress.
        Thread(target=_in_this_process, args=[import_id], name="importer", daemon=True).start()
        return
    try:
        work_on_import.apply_async((import_id,), retry=False)
    except OperationalError:
        logger.warning("Redis did not answer; import %s waits for the next tick", import_id)


def _in_this_process(import_id: int) -> None:
    with _one_at_a_time:
        try:
            work_on_import.delay(import_id)
        except Exception:
            logger.exception("Import %s waits for a later tick", import_id)
        finally:
            connection.close()


def tend() -> None:
    """For each tick: start the imports that nobody is working on, and drop what has expired."""
    for import_id in jobs.waiting():
        hurry(import_id)
    jobs.clear_away()
