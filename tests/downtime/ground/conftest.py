import pytest

from tests.downtime.ground.steps import Estate


@pytest.fixture
def estate(game):
    yield Estate(game)
    assert not game.differences()
