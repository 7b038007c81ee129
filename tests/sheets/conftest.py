import pytest

from tests.support.game import Game


@pytest.fixture(params=["table", "live"])
def either(request, db):
    """A chronicle of each rulebook in turn."""
    return Game(book=request.param)
