import pytest
from django.db.models import QuerySet

from tests.support.game import Game


@pytest.fixture
def game(transactional_db):
    return Game()


@pytest.fixture
def without_the_lock(monkeypatch):
    """For controls: they show that a race is real, and that the lock is what decides it."""
    monkeypatch.setattr(QuerySet, "select_for_update", lambda rows, **options: rows)
