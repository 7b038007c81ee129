from datetime import date

import pytest
from django.db import IntegrityError

from chronicle.models import Role
from desk.checks.marks import mark_checked, standing_marks
from tests.races.racing import race

pytestmark = pytest.mark.needs("postgres")


def two_auditors_mark_her(game):
    ada, colleague = game.character(), game.member("colleague", Role.AUDITOR)
    return race(
        lambda: mark_checked(game.auditor, [ada], date(2020, 1, 1)),
        lambda: mark_checked(colleague, [ada], date(2020, 1, 2)),
    )


def test_the_later_of_two_marks_at_once_replaces_the_earlier(game):
    _, second = two_auditors_mark_her(game)

    assert list(standing_marks(game.auditor.chronicle_id)) == second


def test_without_the_lock_the_later_mark_collides_with_the_earlier(game, without_the_lock):
    outcomes = two_auditors_mark_her(game)

    assert sum(isinstance(each, IntegrityError) for each in outcomes) == 1
