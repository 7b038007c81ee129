import logging
import re

import pytest
import redis
from django.db import OperationalError, connection
from django.test import Client
from django.urls import URLResolver, get_resolver

from chronicle.hosting.logs import Lines, without_secrets
from chronicle.outbox.dispatch import send_due
from desk.tasks import settle_due
from downtime.night import orders

SECRET = "s3cr3t-0123456789"
logger = logging.getLogger(__name__)


@pytest.fixture
def log(caplog):
    before = caplog.handler.formatter
    caplog.handler.setFormatter(Lines())
    yield caplog
    caplog.handler.setFormatter(before)


def lines(log):
    """Without the date and time."""
    return [line.split(" ", 2)[2] for line in log.text.splitlines()]


def routes(patterns, start="/"):
    for each in patterns:
        route = start + str(each.pattern)
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def test_every_route_that_takes_a_token_has_it_hidden():
    token = re.compile(r"<(?:str:)?(?:token|code)>")
    secret = [route for route in routes(get_resolver().url_patterns) if token.search(route)]

    assert len(secret) >= 7
    assert [each for each in secret if SECRET in without_secrets(token.sub(SECRET, each), [])] == []


@pytest.mark.parametrize(
    "text",
    [
        f"/accounts/password/reset/key/1-{SECRET}/",
        f"https://ledger.example.org/accounts/login/?next=%2Fjoin%2F{SECRET}%2F",
        f"https://discord.com/api/webhooks/123456789012345678/{SECRET}",
        f"redis://:{SECRET}@redis:6379/0",
        f"smtp+tls://ann:p@{SECRET}@mail.example.org",
        f"Authorization: Bearer {SECRET}",
        f"null value\nDETAIL:  Failing row contains (1, {SECRET}).",
    ],
)
def test_a_secret_is_in_neither_a_line_nor_its_traceback(log, text):
    try:
        raise ValueError(text)
    except ValueError:
        logger.exception("About %s", text)

    assert "[hidden]" in log.text and "Traceback" in log.text
    assert SECRET not in log.text


def test_a_failed_request_names_its_method_address_and_cause_but_not_its_token(log, db):
    def fail(execute, sql, params, many, context):
        raise ValueError(f"No {SECRET}")

    with connection.execute_wrapper(fail):
        Client(raise_request_exception=False).get(f"/join/{SECRET}/")

    said = "ERROR django.request: GET /join/[hidden]/ answered 500: ValueError: No [hidden]\n"
    assert said in log.text
    assert SECRET not in log.text


def test_a_refused_form_is_one_line_without_its_token_or_password(log, db):
    Client(enforce_csrf_checks=True).post(f"/join/{SECRET}/", {"password1": SECRET})

    assert lines(log) == [
        "WARNING django.security.csrf: POST /join/[hidden]/ answered 403: "
        "Forbidden (CSRF cookie not set.)"
    ]


def test_a_lost_database_fails_the_health_check_in_one_line(log, client, db):
    def fail(*arguments):
        raise OperationalError("connection refused\n\tIs the server running?")

    with connection.execute_wrapper(fail):
        reply = client.get("/healthz")

    assert reply.status_code == 503
    assert lines(log) == [
        "ERROR django.request: GET /healthz answered 503: "
        "the database failed: connection refused Is the server running?"
    ]


def test_a_lost_redis_is_one_line(log, closed_port):
    try:
        redis.Redis("127.0.0.1", closed_port, retry=None).ping()
    except redis.RedisError:
        logger.exception("The tick failed")

    [line] = lines(log)
    assert "The tick failed: Redis failed: " in line


def test_a_task_says_that_it_finished_and_an_idle_tick_says_nothing(log, db):
    settle_due.delay()
    send_due.delay("mail")

    assert lines(log) == [
        "INFO nightledger.tasks: chronicle.outbox.dispatch.send_due['mail'] finished"
    ]


def test_a_night_is_logged_once_it_has_committed(log, game, django_capture_on_commit_callbacks):
    order = orders.place(game.storyteller, game.chronicle.night, skip_to=None, warned_of=[])

    with django_capture_on_commit_callbacks(execute=True):
        orders.carry_out(order.pk)
        assert lines(log) == []

    [line] = lines(log)
    assert line.startswith(f"INFO nightledger.nights: {game.chronicle.slug}: Settled ")
    assert line.endswith(", by the storyteller")


@pytest.mark.parametrize("name", ["PGPASSWORD", "DISCORD_CLIENT_SECRET"])
def test_the_installations_own_secrets_are_hidden_wherever_they_appear(monkeypatch, name):
    monkeypatch.setenv(name, SECRET)

    line = Lines().format(logging.makeLogRecord({"msg": f"Refused {SECRET}"}))

    assert line.endswith("Refused [hidden]")
