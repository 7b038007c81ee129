"""A database or a Redis that goes away under a running process."""

import itertools
import logging
import os
import secrets
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest
from celery import Celery
from celery.beat import ScheduleEntry, Scheduler
from django.db import OperationalError, connection
from django.db.transaction import atomic
from django.test import Client

from chronicle.celery import app as ours
from chronicle.hosting.handing_off import hand_off
from chronicle.hosting.logs import SELDOM_SECONDS, Lines, Seldom
from chronicle.hosting.outage import outage
from tests.support.waiting import PATIENCE, until


@pytest.mark.parametrize(
    ("error", "status", "says"),
    [
        (OperationalError("at db.internal"), 503, "The database is not answering"),
        (OperationalError("database is locked"), 503, "The server is busy"),
        (ValueError("at db.internal"), 500, "The fault is ours"),
    ],
)
def test_the_error_page_tells_a_lost_database_from_a_fault_in_the_code(db, error, status, says):
    def fail(*arguments):
        raise error

    with connection.execute_wrapper(fail):
        reply = Client(raise_request_exception=False).get("/join/abc/")

    assert reply.status_code == status
    assert ("Retry-After" in reply) == (status == 503)
    assert says in reply.text and "db.internal" not in reply.text


def test_a_query_that_is_too_big_is_no_outage(db):
    with pytest.raises(OperationalError) as caught, atomic(), connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(['1'] * 3000)}")

    assert outage(caught.value) == ""


@pytest.fixture
def pooled(db):
    """A connection with the product's settings and a pool of its own."""
    own = connection.copy("pooled")
    own.inc_thread_sharing()
    yield own
    own.close()
    own.close_pool()


@pytest.mark.needs("postgres")
def test_a_pool_full_of_dead_connections_serves_the_next_request(pooled):
    pooled.pool.open()
    held = [pooled.pool.getconn() for _ in range(8)]
    backends = [each.info.backend_pid for each in held]
    for each in held:
        pooled.pool.putconn(each)
    with connection.cursor() as cursor:
        for backend in backends:
            cursor.execute("SELECT pg_terminate_backend(%s, %s)", [backend, PATIENCE * 1000])

    with pooled.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        assert cursor.fetchone()[0] not in backends


@pytest.mark.needs("postgres")
def test_a_waiting_request_is_served_though_the_pool_had_given_up(pooled):
    name = pooled.settings_dict["NAME"] = f"test_nightledger_{secrets.token_hex(6)}"
    pooled.settings_dict["OPTIONS"]["pool"] |= {"timeout": PATIENCE, "reconnect_timeout": 0.2}
    server = psycopg.connect(os.environ["DATABASE_URL"], autocommit=True)
    with closing(server), ThreadPoolExecutor() as aside:
        waiting = aside.submit(pooled.ensure_connection)
        # It gives up on a connection after two failures, and opens with at most two.
        until(lambda: pooled.pool.get_stats().get("connections_errors", 0) > 4)
        server.execute(f"CREATE DATABASE {name}")
        try:
            waiting.result()
            assert pooled.is_usable()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.mark.once
@pytest.mark.parametrize("accepts", [False, True], ids=["down", "silent"])
def test_work_is_offered_to_a_lost_redis_only_once(accepts, monkeypatch):
    def work(pk):
        pytest.fail("It ran without a worker.")

    monkeypatch.setattr("kombu.utils.functional.sleep", lambda _: pytest.fail("It tried again."))
    with socket.socket() as lost:
        lost.bind(("127.0.0.1", 0))
        if accepts:
            lost.listen()
        with Celery(set_as_current=False, fixups=[]) as app:
            app.conf.broker_write_url = f"redis://127.0.0.1:{lost.getsockname()[1]}/0"
            task = app.task(work, shared=False, ignore_result=True)

            assert hand_off(task, 1) is False


@pytest.mark.once
def test_a_tick_that_redis_did_not_take_is_one_line(closed_port, caplog):
    with Celery(set_as_current=False, fixups=[]) as app:
        app.conf.broker_write_url = f"redis://127.0.0.1:{closed_port}/0"
        app.conf.broker_transport_options = {"max_retries": 0}
        tick = ScheduleEntry("tick", "tick", schedule=1, options={"retry": False}, app=app)
        Scheduler(app, lazy=True).apply_entry(tick)

    [line] = [Lines().format(each) for each in caplog.records if each.levelname == "ERROR"]
    assert "celery.beat: The tick was not sent: Redis failed: " in line
    assert "\n" not in line and "File" not in line


@pytest.mark.once
def test_a_worker_never_gives_up_on_redis(closed_port, monkeypatch):
    class StillTrying(BaseException):
        pass

    def count(error, interval):
        if next(tries) > 200:
            raise StillTrying

    tries = itertools.count()
    monkeypatch.setattr("kombu.utils.functional.sleep", lambda _: None)
    line = ours.connection_for_read(f"redis://127.0.0.1:{closed_port}/0")

    # As the worker's consumer calls it.
    with line, pytest.raises(StillTrying):
        line.ensure_connection(count, ours.conf.broker_connection_max_retries)


def test_a_line_that_repeats_is_logged_only_now_and_then():
    seldom = Seldom()

    def passes(text, seconds):
        return seldom.filter(logging.makeLogRecord({"msg": text, "created": 1000 + seconds}))

    assert passes("refused", 0) and passes("gave up", 1)
    assert not passes("refused", SELDOM_SECONDS - 1)
    assert passes("refused", SELDOM_SECONDS)
