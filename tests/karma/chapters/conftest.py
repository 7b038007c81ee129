import pytest

from tests.karma.chapters.steps import Troupe


@pytest.fixture
def troupe(karmic_game):
    return Troupe(karmic_game)
