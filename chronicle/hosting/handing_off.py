"""Asking the worker to start now on what the next tick would find anyway."""

from typing import Any

from celery import Task
from kombu.exceptions import OperationalError
from redis import RedisError

# Someone is waiting for her page. Left alone, Celery spends six seconds on a Redis that is down,
# and never gives up on one that is silent.
ONE_BRIEF_TRY = {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 1}


def hand_off(task: "Task[Any, Any]", *arguments: object) -> bool:
    """False if Redis did not answer. Without a Redis, the task runs here."""
    try:
        with task.app.connection_for_write(transport_options=ONE_BRIEF_TRY) as line:
            producer = task.app.amqp.Producer(line, auto_declare=False)
            task.apply_async(arguments, retry=False, producer=producer)
    except (OperationalError, RedisError):
        return False
    return True
