import pytest

from tests.sheets.items.steps import Shop


@pytest.fixture
def shop(game):
    return Shop(game)
