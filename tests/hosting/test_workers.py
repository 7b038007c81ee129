"""The hosted way to run: a real server, beat and prefork worker on PostgreSQL and Redis."""

import os
import secrets
import subprocess
from contextlib import closing, contextmanager

import psycopg
import pytest
from redis import Redis

from tests.chronicle.outbox.servers import SITE, MailServer
from tests.desk.paper.steps import text_of
from tests.hosting import compose
from tests.hosting.installation import Installation, database_url
from tests.hosting.visitor import Visitor
from tests.support.waiting import PATIENCE, until

pytestmark = pytest.mark.needs("postgres", "redis")


@contextmanager
def database(template="template1"):
    name = f"test_nightledger_{secrets.token_hex(6)}"
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield name
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="module")
def demo_database(tmp_path_factory):
    with database() as name:
        builder = Installation(tmp_path_factory.mktemp("hosted"), DATABASE_URL=database_url(name))
        builder.run("demo", "--characters", "2", "--nights", "0")
        yield name


@pytest.fixture
def hosted(demo_database, tmp_path):
    # A tick that an earlier test left in the queue would do this test's work for it.
    with Redis.from_url(os.environ["REDIS_URL"]) as redis:
        redis.delete("celery", "unacked", "unacked_index")
    with database(demo_database) as name:
        urls = {"DATABASE_URL": database_url(name), "REDIS_URL": os.environ["REDIS_URL"]}
        yield Installation(tmp_path, NIGHTLEDGER_TICK="0.3", **urls)


@contextmanager
def worker(hosted):
    options = ("--concurrency=2", "--loglevel=INFO", "--without-mingle", "--without-gossip")
    with hosted.celery("worker", *options) as running:
        running.says(r" ready\.")
        yield running
    assert "(prefork)" in running.output
    assert "Traceback" not in running.output


def order_the_turn(server):
    storyteller = Visitor(server)
    storyteller.enter_demo("storyteller")
    return storyteller, storyteller.send("/c/penance/nights/turn/")


def test_beat_and_a_worker_catch_up_three_nights_in_order_then_turn_the_next_one_due(hosted):
    hosted.fall_behind("penance", 3)

    with hosted.celery("beat"), worker(hosted):
        until(lambda: hosted.night("penance") == "1994-03-04")
        hosted.fall_behind("elysium", 1)
        until(lambda: hosted.night("elysium") == "1994-03-02")

    assert hosted.turns("penance") == [(f"1994-03-0{day}", "schedule") for day in (1, 2, 3)]
    assert hosted.turns("elysium") == [("1994-03-01", "schedule")]
    assert hosted.run("audit").count("agree") == 3


def test_a_worker_carries_out_a_storytellers_order_without_waiting_for_beat(hosted):
    with hosted.serving("--demo") as server:
        storyteller, waiting = order_the_turn(server)

        assert "/nights/orders/" in waiting.path
        assert hosted.turns("penance") == []

        with worker(hosted):
            until(lambda: hosted.turns("penance"))
        cards = storyteller.open(waiting.path)

    assert hosted.turns("penance") == [("1994-03-01", "storyteller")]
    assert cards.status == 200
    assert cards.path != waiting.path
    assert "1 March 1994" in cards.text


def test_an_order_placed_while_redis_is_down_is_kept_for_the_next_tick(hosted, closed_port):
    with hosted.serving("--demo", REDIS_URL=f"redis://127.0.0.1:{closed_port}/0") as server:
        _, waiting = order_the_turn(server)

        assert waiting.status == 200
        assert "/nights/orders/" in waiting.path
        assert "waits for the next tick" in server.output
        assert "Traceback" not in server.output
        assert hosted.sql("SELECT waiting FROM downtime_turnorder") == [(True,)]

    with hosted.celery("beat"), worker(hosted):
        until(lambda: hosted.turns("penance"))

    assert hosted.turns("penance") == [("1994-03-01", "storyteller")]
    assert hosted.sql("SELECT waiting FROM downtime_turnorder") == [(False,)]


def test_beat_and_a_worker_close_a_period_whose_deadline_has_passed(hosted):
    closings = "SELECT role FROM chronicle_entry WHERE action = 'period.close' AND actor_id IS NULL"
    before = hosted.sql(closings)
    code = "from tests.hosting.behind import miss_deadline; miss_deadline('elysium')"
    hosted.run("shell", "--command", code)

    with hosted.celery("beat"), worker(hosted):
        until(lambda: hosted.sql(closings) != before)

    assert hosted.sql(closings) == [*before, ("schedule",)]
    assert hosted.sql("SELECT count(*) FROM chronicle_period WHERE stage = 'open'") == [(1,)]
    assert hosted.run("audit").count("agree") == 3


def test_a_worker_makes_a_pdf_whose_first_message_was_lost(hosted, closed_port):
    with hosted.serving("--demo", REDIS_URL=f"redis://127.0.0.1:{closed_port}/0") as server:
        storyteller = Visitor(server)
        storyteller.enter_demo("storyteller")
        order = {"matters": "sheets", "whose": "played", "past": "latest", "size": "a4"}
        waiting = storyteller.send("/c/penance/paper/", **order)
        assert "Waiting its turn" in waiting.text

        hosted.run("shell", "--command", "from desk.paper.tasks import tend; tend()")
        with worker(hosted):
            until(lambda: hosted.sql("SELECT stage FROM desk_printjob") != [("waiting",)])
        pdf = storyteller.open(f"{waiting.path}pdf/")

    assert "Ada Quill" in text_of(pdf.body)


def test_beat_and_a_worker_mail_an_announcement_once_the_mail_server_is_back(hosted):
    letters = "SELECT state, attempts FROM chronicle_letter"
    with closing(MailServer()) as smtp:
        hosted.variables |= {"NIGHTLEDGER_URL": SITE, "EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}"}
        code = (
            "from tests.chronicle.outbox.rounds import announce_to_a_subscriber as a; a('penance')"
        )
        hosted.run("shell", "--command", code)

        with hosted.celery("beat"), worker(hosted) as running:
            until(lambda: hosted.sql(letters) == [("waiting", 1)])
            smtp.start()
            hosted.sql("UPDATE chronicle_letter SET due_at = now()")
            until(lambda: hosted.sql(letters) == [("sent", 1)])

    [mail] = smtp.mail
    assert mail.recipients == ["player1@example.org"] and "Doors at seven." in mail.text
    assert "dispatch.send_due" in running.output


def test_a_worker_previews_and_imports_a_file(hosted):
    code = (
        "from chronicle.models import Member; from desk.imports import jobs, tasks; "
        "me = Member.objects.filter(chronicle__slug='elysium', role='storyteller').first(); "
        "jobs.upload(me, 'a.csv', b'Name,Clan\\nMara Newcomer,Brujah'); tasks.tend()"
    )
    stages, arrived = "SELECT stage FROM desk_import", "SELECT name FROM sheets_character"
    hosted.run("shell", "--command", code)

    with hosted.serving("--demo") as server, worker(hosted):
        until(lambda: ("previewed",) in hosted.sql(stages))
        assert ("Mara Newcomer",) not in hosted.sql(arrived)
        [(pk,)] = hosted.sql("SELECT max(id) FROM desk_import")
        storyteller = Visitor(server)
        storyteller.enter_demo("storyteller")
        storyteller.send(f"/c/elysium/import/{pk}/", do="confirm")
        until(lambda: hosted.sql(f"{stages} WHERE id = {pk}") == [("done",)])

    assert ("Mara Newcomer",) in hosted.sql(arrived)


def test_the_compose_files_commands_turn_a_night_and_pass_their_health_checks(hosted):
    hosted.variables = compose.defaults() | hosted.variables
    hosted.variables |= {"NIGHTLEDGER_URL": SITE, "PATH": compose.PATH}
    port = compose.free_port()

    def here(line):
        line = line.replace("0.0.0.0", "127.0.0.1").replace("8000", str(port))
        return line.replace("/data", str(hosted.data))

    def start(service):
        return hosted.running(service, ["sh", "-c", f"exec {here(compose.command(service))}"])

    def is_healthy(service):
        check = ["sh", "-c", here(compose.health_check(service))]
        environment = hosted.environment(no_proxy="*")
        return subprocess.run(check, env=environment, timeout=PATIENCE).returncode == 0

    hosted.fall_behind("penance", 1)
    assert not is_healthy("web") and not is_healthy("beat")

    with start("web") as web, start("worker") as working, start("beat"):
        web.says(f"Nightledger is at {SITE}/")
        working.says(r"INFO nightledger.nights: penance: Settled 1 March 1994, .* by the schedule")

        assert [each for each in ("web", "worker", "beat") if not is_healthy(each)] == []
    assert "settle_due[] finished" not in working.output
