import gc

import pytest
from django.core.cache import cache
from django.core.management.commands import flush

from tests.support.emptying import empty_the_database
from tests.support.game import Game

pytest_plugins = ["tests.support.needs", "tests.support.passes"]


def pytest_collection_finish():
    # The collector would otherwise walk every module and collected test again and again.
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(scope="session", autouse=True)
def _flush_empties_the_journal_too():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flush.Command, "handle", lambda self, **options: empty_the_database())
        yield


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture
def game(db):
    return Game()


@pytest.fixture
def live_game(db):
    return Game("live", book="live")


@pytest.fixture
def karmic_game(db):
    return Game("karmic", book="karmic")
