from datetime import timedelta

import pytest

from chronicle import clock
from chronicle.models import Entry, Period
from chronicle.refusal import Refusal
from downtime.periods.schedule import keep_deadline
from downtime.periods.services import release_period
from tests.races.racing import race
from tests.salon.rumours.steps import heard, send
from tests.support.periods import closed, opened

pytestmark = pytest.mark.needs("postgres")


def two_workers(game):
    with clock.stopped_at(clock.now() - timedelta(days=8)):
        pk = opened(game).chronicle_id
    return race(lambda: keep_deadline(pk), lambda: keep_deadline(pk))


def test_two_workers_close_a_period_once(game):
    assert two_workers(game) == [True, False]
    assert Entry.objects.filter(action="period.close").count() == 1


def test_without_the_lock_a_period_is_closed_twice(game, without_the_lock):
    two_workers(game)
    assert Entry.objects.filter(action="period.close").count() == 2


def test_two_openings_at_once_open_one_period(game):
    _, lost = race(lambda: opened(game, "June"), lambda: opened(game, "July"))
    assert isinstance(lost, Refusal)
    assert Period.objects.get().name == "June"


def test_two_releases_at_once_give_out_a_rumour_once(game):
    ada, period = game.character(), opened(game)
    send(game, "Once", hold_for=period)
    closed(game, period)
    _, lost = race(*[lambda: release_period(game.storyteller, period)] * 2)
    assert "already been released" in str(lost)
    assert heard(ada) == ["Once"] and not game.differences()
