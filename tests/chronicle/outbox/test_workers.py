"""The outbox among other threads and processes."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from chronicle.announcements.services import announce
from chronicle.models import Courier, Letter
from chronicle.outbox import dispatch, gathering, leases, services
from desk.tasks import settle_due
from downtime.night import orders
from tests.chronicle.outbox.rounds import later, settle_threads, subscribe, work, work_after
from tests.chronicle.outbox.servers import HOOK_ID, TOKEN
from tests.races.racing import race
from tests.support.game import Game
from tests.support.waiting import PATIENCE, until


@pytest.fixture
def committed(transactional_db):
    yield Game()
    settle_threads()


def news_for_the_player(game):
    subscribe(game.player)
    with later(minutes=-5):
        announce(game.storyteller, "Doors at seven.")


def in_its_own_connection(act):
    try:
        act()
    finally:
        connection.close()


def test_a_stalled_mail_server_holds_up_neither_the_night_nor_discord(committed, smtp, discord):
    game = committed
    smtp.go.clear()
    news_for_the_player(game)
    settle_due.delay()
    assert smtp.reached.wait(PATIENCE)

    first = game.chronicle.night
    services.connect(game.storyteller, HOOK_ID, TOKEN)
    orders.place(game.storyteller, first, skip_to=None, warned_of=[])
    announce(game.storyteller, "Meanwhile")
    settle_due.delay()
    until(lambda: discord.said)
    assert game.chronicle.night > first and not smtp.mail

    smtp.go.set()
    settle_threads()
    assert len(smtp.mail) == 1 and discord.said == ["Meanwhile"]
    assert gathering.unmailed(game.player).get().text == "Meanwhile"


def test_a_letter_outlives_a_worker_that_died_holding_it(game, smtp):
    news_for_the_player(game)
    with leases.taken("mail") as lease:
        work_after(minutes=4)
        assert not smtp.mail
        work_after(minutes=6)
        assert len(smtp.mail) == 1
        assert not lease.goes_on()


def test_a_round_that_has_run_its_time_leaves_the_rest(game, smtp, monkeypatch):
    news_for_the_player(game)
    monkeypatch.setattr(leases, "ROUND", 0)
    work()
    assert not smtp.mail and Letter.objects.get().state == "waiting"
    assert not leases.is_held("mail")


@pytest.mark.needs("postgres")
@pytest.mark.parametrize("first_ever", [True, False])
def test_two_workers_at_once_queue_and_send_a_letter_once(committed, smtp, first_ever):
    if not first_ever:
        dispatch.send_due("mail")
    news_for_the_player(committed)
    assert race(gathering.gather, gathering.gather) == [None, None]
    assert Letter.objects.count() == 1
    assert race(*[lambda: dispatch.send_due("mail")] * 2) == [None, None]
    assert len(smtp.mail) == 1


@pytest.mark.needs("postgres")
@pytest.mark.parametrize("lease_kept", [True, False])
def test_it_is_the_lease_that_keeps_a_second_worker_off_a_letter(committed, smtp, lease_kept):
    news_for_the_player(committed)
    gathering.gather()
    smtp.go.clear()
    with ThreadPoolExecutor(2) as threads:
        first = threads.submit(in_its_own_connection, work)
        assert smtp.reached.wait(PATIENCE)
        smtp.reached.clear()
        if not lease_kept:
            Courier.objects.update(holder="")
        second = threads.submit(in_its_own_connection, work)
        until(lambda: second.done() or smtp.reached.is_set())
        smtp.go.set()
        first.result(PATIENCE), second.result(PATIENCE)
    assert len(smtp.mail) == (1 if lease_kept else 2)
    assert len({mail["Message-ID"] for mail in smtp.mail}) == 1
