"""Long work that someone watches from a page: a PDF, or an import."""

import logging
from threading import Lock, Thread
from typing import Any

from celery import Task
from django.conf import settings
from django.db import connection

from chronicle.hosting.handing_off import hand_off

logger = logging.getLogger(__name__)


class Errands:
    """Starts one task's work by the id of its row. `what` names such a row in the log."""

    def __init__(self, task: "Task[Any, Any]", what: str) -> None:
        self._task, self._what = task, what
        self.one_at_a_time = Lock()

    def hurry(self, pk: int) -> None:
        """Have it started now, without waiting for it. A lost message only delays it."""
        if settings.CELERY_TASK_ALWAYS_EAGER:
            # An eager task runs in its caller, which would hold up the page that shows progress.
            Thread(target=self._in_this_process, args=[pk], name=self._what, daemon=True).start()
        elif not hand_off(self._task, pk):
            logger.warning("Redis did not answer; %s %s waits for the next tick", self._what, pk)

    def _in_this_process(self, pk: int) -> None:
        with self.one_at_a_time:
            try:
                self._task.delay(pk)
            except Exception:
                logger.exception("%s %s waits for a later tick", self._what.capitalize(), pk)
            finally:
                connection.close()
