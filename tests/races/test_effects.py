import pytest

from chronicle.refusal import Refusal
from downtime.effects.models import Effect
from downtime.periods.services import release_period
from tests.downtime.effects.steps import answered, xp
from tests.races.racing import race
from tests.support.game import fresh
from tests.support.periods import closed

pytestmark = pytest.mark.needs("postgres")


def test_two_releases_at_once_apply_each_effect_once(game):
    ada = game.character()
    filing = answered(game, ada)
    xp(game, filing, 2)
    period = closed(game, filing.period)
    _, lost = race(*[lambda: release_period(game.storyteller, period)] * 2)
    assert "already been released" in str(lost)
    assert fresh(ada).xp_earned == 2 and not game.differences()


def test_an_effect_attached_during_the_release_is_refused(game):
    filing = answered(game, game.character())
    period = closed(game, filing.period)
    _, lost = race(lambda: release_period(game.storyteller, period), lambda: xp(game, filing, 2))
    assert isinstance(lost, Refusal) and not Effect.objects.exists()
