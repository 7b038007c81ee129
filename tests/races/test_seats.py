import pytest

from chronicle.refusal import Refusal
from sheets.seats.reading import overfilled
from tests.races.racing import race
from tests.salon.ledger.steps import earns, holder

pytestmark = pytest.mark.needs("postgres")


def reach_for_the_last_seat(game):
    ada, bea = (holder(game, name, Politics=4) for name in ("Ada", "Bea"))
    return race(lambda: earns(game, ada, "Politics"), lambda: earns(game, bea, "Politics"))


def test_only_one_of_two_gets_the_last_seat(game):
    _, second = reach_for_the_last_seat(game)

    assert isinstance(second, Refusal) and "Politics 5 is full" in str(second)
    assert overfilled(game.chronicle) == []
    assert not game.differences()


def test_without_the_lock_both_get_it(game, without_the_lock):
    reach_for_the_last_seat(game)

    assert [each.level for each in overfilled(game.chronicle)] == [5]
