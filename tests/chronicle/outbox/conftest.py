import pytest

from chronicle.outbox import services
from tests.chronicle.outbox import servers


@pytest.fixture
def dead_smtp(settings):
    with servers.mail_server(settings) as server:
        yield server


@pytest.fixture
def smtp(dead_smtp):
    dead_smtp.start()
    return dead_smtp


@pytest.fixture
def discord(settings):
    with servers.stand_in(settings) as server:
        yield server


@pytest.fixture
def hooked(game, discord):
    services.connect(game.storyteller, servers.HOOK_ID, servers.TOKEN)
    return discord
