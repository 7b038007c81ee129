import pytest

from tests.support.game import Game


@pytest.fixture(params=["table", "live"])
def either(request, db):
    return Game(book=request.param)
