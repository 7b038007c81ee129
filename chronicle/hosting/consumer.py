"""The worker's link to Redis, made to outlive its loss."""

import logging

from celery.worker import consumer

logger = logging.getLogger(__name__)


class Consumer(consumer.Consumer):
    def on_connection_error_after_connected(self, exc: Exception) -> None:
        """Celery 5.7 closes a lost connection twice, and exits if the second close trips.

        It trips on messages that were fetched and not begun. The next tick does their work.
        """
        try:
            super().on_connection_error_after_connected(exc)
        except AttributeError as error:
            logger.warning("The lost connection to Redis did not close cleanly: %s", error)
