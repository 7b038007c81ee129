from functools import cache

import pytest

from tests.chronicle.push import toy
from tests.chronicle.push.reader import Reader
from tests.support.serving import asgi_server  # noqa: F401


@pytest.fixture(autouse=True)
def board(settings, monkeypatch):
    settings.ROOT_URLCONF = "tests.chronicle.push.toy"
    monkeypatch.setattr(toy, "board", toy.Board())
    return toy.board


@pytest.fixture
def session_of(transactional_db, game):
    return cache(lambda member: game.client(member).cookies["sessionid"].value if member else "")


@pytest.fixture
def read(session_of):
    """Opens streams, and closes them afterwards."""
    readers = []

    def reader(url, member, path=toy.STREAM):
        readers.append(Reader(url, session_of(member), path))
        return readers[-1]

    yield reader
    for each in readers:
        each.close()
