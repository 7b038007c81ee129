import gc

import pytest
from django.core.cache import cache
from django.core.management.commands import flush

from chronicle.journal import triggers
from tests.support.game import Game

pytest_plugins = ["tests.support.needs"]


def pytest_collection_finish():
    # The collector would otherwise walk every module and collected test again and again.
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(scope="session", autouse=True)
def _flush_lifts_the_journals_triggers():
    handle = flush.Command.handle

    def lifted(self, **options):
        with triggers.lifted():
            return handle(self, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flush.Command, "handle", lifted)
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
