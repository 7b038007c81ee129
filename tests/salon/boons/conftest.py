import pytest

from tests.salon.boons.steps import Court


@pytest.fixture
def court(game):
    yield Court(game)
    assert not game.differences()
