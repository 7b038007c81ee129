"""Django's PostgreSQL backend, with a pool that is ready as soon as a restarted server is."""

import logging
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool

from chronicle.hosting.logs import Seldom

logging.getLogger("psycopg.pool").addFilter(Seldom())


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """The pool's own health check sleeps twice as long after each dead connection.

        A restart leaves it full of them, and five would use up a request's whole timeout.
        """
        pool: ConnectionPool | None = self.pool  # type: ignore[attr-defined]
        for _ in range(pool.max_size if pool else 0):
            connection = super().get_new_connection(conn_params)
            try:
                ConnectionPool.check_connection(connection)
            except psycopg.Error:
                # The pool replaces one that comes back closed.
                assert pool
                pool.putconn(connection)
            else:
                return connection
        return super().get_new_connection(conn_params)
