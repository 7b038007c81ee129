import logging
import os
from typing import Any

from celery import Celery
from celery.signals import task_success

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chronicle.settings")

app = Celery("nightledger")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()

logger = logging.getLogger("nightledger.tasks")


@task_success.connect
def log_success(sender: Any, **details: Any) -> None:
    """Celery logs a failure itself. The tick would bury every other line."""
    if sender.name != app.conf.beat_schedule["settle-due"]["task"]:
        logger.info("%s%s finished", sender.name, list(sender.request.args or ()))
