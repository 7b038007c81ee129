import pytest

from tests.downtime.queue.steps import file
from tests.support.periods import opened


@pytest.fixture
def period(game):
    return opened(game, "Spring")


@pytest.fixture
def ada(game):
    return game.character("Ada", traits={"Contacts": 2, "Allies": 1})


@pytest.fixture
def bea(game):
    return game.character("Bea", player=game.member("second"))


@pytest.fixture
def filing(ada, period):
    return file(ada, period, "She watches the station.", "Police", brought=["Contacts 2"])


@pytest.fixture
def other(bea, period):
    return file(bea, period, "She bribes the sergeant.", "Police", kind="meet")
