import pytest

from chronicle.refusal import Refusal
from downtime.filed import services
from downtime.filed.models import Filing
from downtime.filed.reading import filed_in
from downtime.periods.services import close_period
from tests.races.racing import race
from tests.support.periods import opened

pytestmark = pytest.mark.needs("postgres")

PLAN = services.Plan("investigate", "She asks about.")


def test_of_two_filings_at_once_only_one_takes_the_last_place(game):
    ada, period = game.character(), opened(game)
    for _ in range(2):
        services.file(game.player, ada, period, PLAN)
    won, lost = race(*[lambda: services.file(game.player, ada, period, PLAN)] * 2)
    assert isinstance(won, Filing) and "has none left" in str(lost)
    assert filed_in(period).count() == 3 and not game.differences()


def test_a_filing_during_an_early_close_is_refused(game):
    ada, period = game.character(), opened(game)
    _, lost = race(
        lambda: close_period(game.storyteller, period),
        lambda: services.file(game.player, ada, period, PLAN),
    )
    assert isinstance(lost, Refusal) and not filed_in(period).exists()
