import pytest

from tests.salon.actions.steps import holder


@pytest.fixture
def ada(game):
    return holder(game, "Ada", Street=2)


@pytest.fixture
def bea(game):
    return holder(game, "Bea", Street=3)
