import pytest

from combat.fights import services
from tests.support.fights import Cup, Ring, brawler


@pytest.fixture
def ada(live_game):
    return brawler(live_game, "Ada")


@pytest.fixture
def bea(live_game):
    return brawler(live_game, "Bea", live_game.member("other"))


@pytest.fixture
def ring(live_game, ada, bea):
    return Ring(live_game, ada, bea)


@pytest.fixture
def cup(monkeypatch):
    monkeypatch.setattr(services, "draw", Cup())
    return services.draw
