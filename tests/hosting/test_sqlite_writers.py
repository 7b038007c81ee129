"""On SQLite, one process's writers take turns."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import IntegrityError, OperationalError
from django.db.utils import ConnectionHandler

from chronicle.hosting.database import database_settings
from chronicle.hosting.outage import outage
from tests.support.waiting import PATIENCE, until


@pytest.fixture
def connect(tmp_path, django_db_blocker):
    made = []

    def another(timeout=PATIENCE):
        config = database_settings("", tmp_path)
        config["OPTIONS"]["timeout"] = timeout
        made.append(ConnectionHandler({"default": config})["default"])
        made[-1].inc_thread_sharing()
        return made[-1]

    with django_db_blocker.unblock():
        run(another(), "CREATE TABLE note (id INTEGER PRIMARY KEY, n INTEGER UNIQUE)")
        yield another
        for each in made:
            each.close()


def run(database, sql):
    with database.cursor() as cursor:
        return [row[0] for row in cursor.execute(sql).fetchall()]


def begin(database):
    """As `atomic` does."""
    database.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
    return database


def test_writers_are_served_in_the_order_that_they_came(connect):
    def write(database, n):
        if n % 2:
            begin(database)
        run(database, f"INSERT INTO note (n) VALUES ({n})")
        database.commit()

    with ThreadPoolExecutor(12) as aside, closing(begin(connect())) as first:
        for n in range(12):
            aside.submit(write, connect(), n)
            until(lambda n=n: len(first.turns) == n + 2)

    assert run(connect(), "SELECT n FROM note ORDER BY id") == list(range(12))


@pytest.mark.parametrize("end", ["commit", "rollback", "close"])
def test_a_wait_that_runs_out_says_busy_and_holds_up_neither_readers_nor_the_next(connect, end):
    first, second = begin(connect()), connect(timeout=0)

    with pytest.raises(OperationalError, match="no turn") as caught:
        begin(second)
    assert outage(caught.value) == "The server is busy with other changes."
    assert run(second, "SELECT n FROM note") == []
    getattr(first, end)()

    run(second, "INSERT INTO note (n) VALUES (1)")
    assert len(second.turns) == 0


def test_a_write_that_fails_gives_up_its_turn(connect):
    database = connect()

    with pytest.raises(IntegrityError):
        run(database, "INSERT INTO note (n) VALUES (1), (1)")

    assert len(database.turns) == 0


def test_a_writer_outside_the_line_also_makes_the_server_busy(connect):
    outsider, ours = connect(), connect(timeout=0)
    run(outsider, "BEGIN EXCLUSIVE")

    with pytest.raises(OperationalError) as caught:
        begin(ours)

    assert "busy" in outage(caught.value) and len(ours.turns) == 0
