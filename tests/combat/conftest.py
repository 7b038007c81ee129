import pytest

from tests.support.fights import Ring, brawler


@pytest.fixture
def ada(live_game):
    return brawler(live_game, "Ada")


@pytest.fixture
def bea(live_game):
    return brawler(live_game, "Bea", live_game.member("other"))


@pytest.fixture
def ring(live_game, ada, bea):
    return Ring(live_game, ada, bea)
