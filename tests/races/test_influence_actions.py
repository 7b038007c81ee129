import pytest

from chronicle.refusal import Refusal
from salon.actions import reading
from tests.races.racing import race
from tests.salon.actions.steps import files, holder
from tests.support.periods import closed, opened

pytestmark = pytest.mark.needs("postgres")


def spend_the_same_points_twice(game):
    ada, period = holder(game, "Ada", Street=2), opened(game)
    _, second = race(
        lambda: files(game, ada, "Street", "grow", 2, period=period),
        lambda: files(game, ada, "Street", "defend", 2, period=period),
    )
    return reading.filed_in(period).count(), second


def test_the_same_points_are_not_spent_twice(game):
    filed, second = spend_the_same_points_twice(game)

    assert filed == 1 and isinstance(second, Refusal)


def test_without_the_lock_they_are(game, without_the_lock):
    assert spend_the_same_points_twice(game)[0] == 2


def test_an_action_does_not_slip_into_a_period_as_it_closes(game):
    ada, period = holder(game, "Ada", Street=2), opened(game)
    _, second = race(
        lambda: closed(game, period), lambda: files(game, ada, "Street", "grow", 2, period=period)
    )

    assert "closed on" in str(second)
