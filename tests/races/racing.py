"""Two acts at once, in the worst order: the second starts after the first has made its checks."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

from django.db import connection

from tests.support.waiting import PATIENCE, until


def race(first, second):
    """Returns what each act returned or raised.

    Each is held just before its first write. Both are let go once the second has got as far,
    or PostgreSQL reports it waiting for a lock.
    """
    go = Event()
    with ThreadPoolExecutor(2) as threads:
        try:
            runs = [_start(threads, act, go) for act in (first, second)]
        finally:
            go.set()
        return [run.exception(PATIENCE) or run.result() for run in runs]


def _start(threads, act, go):
    held = Event()

    def hold_writes(execute, sql, *rest):
        if sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
            held.set()
            assert go.wait(PATIENCE)
        return execute(sql, *rest)

    def run():
        try:
            with connection.execute_wrapper(hold_writes):
                return act()
        finally:
            connection.close()

    running = threads.submit(run)
    until(lambda: running.done() or held.is_set() or sessions("wait_event_type = 'Lock'"))
    assert not running.done(), f"It never raced: {running.exception() or running.result()!r}"
    return running


def sessions(condition):
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
            f"AND backend_type = 'client backend' AND {condition}"
        )
        return cursor.fetchone()[0]
