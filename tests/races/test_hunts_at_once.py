import pytest

from chronicle.refusal import Refusal
from downtime.hunting.services import feed_from_herd
from downtime.models import Hunt
from tests.downtime.hunting.steps import go, hunter
from tests.races.racing import race
from tests.support.game import fresh

pytestmark = pytest.mark.needs("postgres")


def she_hunts_twice(game):
    ada = hunter(game)
    return race(lambda: go(game, ada), lambda: go(game, ada))


def test_of_two_hunts_at_once_the_second_is_refused(game):
    _, second = she_hunts_twice(game)

    assert isinstance(second, Refusal) and "may hunt again on" in str(second)
    assert (Hunt.objects.count(), game.differences()) == (1, [])


def test_without_the_lock_she_hunts_twice_in_a_week(game, without_the_lock):
    she_hunts_twice(game)

    assert Hunt.objects.count() == 2


def test_of_two_hunters_at_once_the_second_is_crowded(game):
    ada, bea = hunter(game), hunter(game, "Bea")

    made = race(lambda: go(game, ada), lambda: go(game, bea))

    assert [each.target for each in made] == [7, 8]


def test_a_herd_gives_its_week_once(game):
    ada = hunter(game, traits={"Herd": 1})

    _, second = race(*[lambda: feed_from_herd(game.player, ada)] * 2)

    assert isinstance(second, Refusal) and fresh(ada).blood == 4
