import subprocess
import sys
from datetime import date, timedelta

import pytest
from django.db import connection

from chronicle import clock
from chronicle.models import Chronicle, Entry, Line, Notice
from desk.tasks import settle_due
from downtime.models import TurnOrder
from downtime.night import orders
from downtime.night.schedule import catch_up
from sheets.models import Character
from tests.hosting.installation import ROOT, Installation, database_url
from tests.races.racing import race, sessions
from tests.support.game import Game
from tests.support.waiting import until

pytestmark = pytest.mark.needs("postgres")

FIRST, SECOND = date(1994, 3, 1), date(1994, 3, 2)


@pytest.fixture
def game(transactional_db):
    """Ada and Bea have $10 each, and one night is due."""
    now = clock.now()
    # Half a day from the hour, so that no second night falls due during a test.
    with clock.stopped_at(now - timedelta(days=1)):
        game = Game(automatic=True, time_zone="UTC", turn_hour=(now.hour + 12) % 24)
    for name in ("Ada", "Bea"):
        game.character(name, purse=1000)
    return game


def cards():
    lines = Line.objects.filter(entry__action="night.turn", detail__isnull=False)
    names = dict(Character.objects.values_list("pk", "name"))
    return sorted(names[line.character_id] for line in lines)


def assert_settled_once(game):
    assert cards() == ["Ada", "Bea"]
    assert game.chronicle.night == SECOND
    # With no Resources, March pays $200 and her lifestyle takes $120: 6.45 and 3.87 on the 1st.
    assert list(Character.objects.values_list("purse", flat=True)) == [1000 + 645 - 387] * 2
    assert not game.differences()


def two_workers(game):
    pk = game.chronicle.pk
    return race(lambda: catch_up(pk), lambda: catch_up(pk))


def test_two_workers_settling_one_night_post_one_card_for_each_character(game):
    assert two_workers(game) == [1, 0]
    assert_settled_once(game)


def test_without_the_lock_two_workers_post_every_card_twice(game, without_the_lock):
    two_workers(game)

    assert cards() == ["Ada", "Ada", "Bea", "Bea"]


def two_workers_with_one_order(game):
    order = orders.place(game.storyteller, FIRST, skip_to=None, warned_of=[])
    return race(lambda: orders.carry_out(order.pk), lambda: orders.carry_out(order.pk))


def test_two_workers_given_one_order_carry_it_out_once(game):
    assert two_workers_with_one_order(game) == [None, None]

    order = TurnOrder.objects.get()
    assert (order.entry, order.refusal) == (game.last_entry(), "")
    assert_settled_once(game)


def test_without_the_lock_one_order_is_carried_out_twice(game, without_the_lock):
    two_workers_with_one_order(game)

    assert cards() == ["Ada", "Ada", "Bea", "Bea"]


def everything():
    models = (Chronicle, Character, Entry, Line, Notice)
    return [list(model.objects.order_by("pk").values()) for model in models]


def test_a_worker_killed_mid_settlement_leaves_nothing_and_the_next_completes_it(game, tmp_path):
    before = everything()
    here = Installation(tmp_path, DATABASE_URL=database_url(connection.settings_dict["NAME"]))
    with subprocess.Popen(
        [sys.executable, "-m", "tests.races.stalling_worker"],
        cwd=ROOT,
        env=here.environment(),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as worker:
        try:
            assert worker.stdout.readline() == "written\n"
            assert sessions("backend_xid IS NOT NULL") == 1
        finally:
            worker.kill()
    until(lambda: not sessions("backend_xid IS NOT NULL"))

    assert everything() == before

    settle_due()

    assert_settled_once(game)
