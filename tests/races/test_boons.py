import pytest

from chronicle.refusal import Refusal
from salon.boons.rules import Move, Stage
from tests.races.racing import race
from tests.salon.boons.steps import Court
from tests.support.game import fresh

pytestmark = pytest.mark.needs("postgres")


def transfer_against_repayment(game):
    court = Court(game)
    boon = court.owes(court.ada, court.bea)
    _, second = race(
        lambda: court.does(court.bea, boon, Move.TRANSFER, to=court.cy),
        lambda: court.does(court.bea, boon, Move.REPAY),
    )
    return court, fresh(boon), second


def test_a_boon_is_not_both_passed_on_and_collected(game):
    court, boon, second = transfer_against_repayment(game)

    assert isinstance(second, Refusal)
    assert (boon.creditor, boon.stage) == (court.cy, Stage.OWED)
    assert not game.differences()


def test_without_the_lock_she_passes_on_a_boon_that_she_collected(game, without_the_lock):
    court, boon, _ = transfer_against_repayment(game)

    assert (boon.creditor, boon.stage) == (court.cy, Stage.REPAID)
