import pytest

from chronicle.refusal import Refusal
from salon.offices.reading import holders
from salon.status.reading import permanent_of
from tests.races.racing import race
from tests.salon.offices.steps import broken_boon, kindred, officer, seat, uses

pytestmark = pytest.mark.needs("postgres")


def crown_two(game):
    ada, bea = kindred(game, "Ada"), kindred(game, "Bea")
    return race(lambda: seat(game, ada, "Prince"), lambda: seat(game, bea, "Prince"))


def test_two_appointments_cannot_take_one_seat(game):
    _, second = crown_two(game)

    assert isinstance(second, Refusal)
    assert len(holders(game.chronicle.pk, "Prince")) == 1


def test_without_the_lock_both_are_prince(game, without_the_lock):
    crown_two(game)

    assert len(holders(game.chronicle.pk, "Prince")) == 2


def test_a_broken_boon_is_punished_once(game):
    harpy, bea = officer(game, "Harpy"), kindred(game, "Bea", "Just", "Admired")
    boon = broken_boon(game, bea)

    def punish():
        return uses(game, harpy, "Strip for a broken boon", boon=boon)

    _, second = race(punish, punish)

    assert "punished already" in str(second)
    assert permanent_of(bea) == 1
    assert not game.differences()
