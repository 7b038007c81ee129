import pytest

from chronicle.refusal import Refusal
from salon.status import powers
from tests.races.racing import race
from tests.salon.status.steps import agrees, grants, held, kindred, temporary

pytestmark = pytest.mark.needs("postgres")


def test_two_grants_cannot_both_be_her_one_gain_of_the_story(game):
    ada = kindred(game, "Ada", 1)
    _, second = race(lambda: grants(game, ada), lambda: grants(game, ada))

    assert isinstance(second, Refusal)
    assert held(ada) == 2 and agrees(game)


def test_her_last_status_is_lent_only_once(game):
    ada, bea, cy = kindred(game, "Ada", 1), kindred(game, "Bea"), kindred(game, "Cy")
    _, second = race(
        lambda: powers.lend(game.player, ada, bea), lambda: powers.lend(game.player, ada, cy)
    )

    assert isinstance(second, Refusal)
    assert temporary(bea) + temporary(cy) == 1
