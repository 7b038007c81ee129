from decimal import Decimal

import pytest
from django.db import IntegrityError

from chronicle.models import Role
from chronicle.refusal import Refusal
from desk.closing.services import Terms, end_session
from desk.games import door
from tests.races.racing import race
from tests.support.evenings import opened
from tests.support.game import fresh

pytestmark = pytest.mark.needs("postgres")


def two_narrators_check_her_in(game):
    ada, evening = game.character(), opened(game)
    return race(
        lambda: door.check_in(game.narrator, evening, game.player, ada.pk),
        lambda: door.check_in(game.storyteller, evening, game.player, ada.pk),
    )


def test_of_two_narrators_at_the_door_the_second_is_told_that_she_is_in(game):
    outcomes = two_narrators_check_her_in(game)

    assert [str(each) for each in outcomes if isinstance(each, Refusal)] == [
        "Player is already checked in."
    ]
    assert game.differences() == []


def test_without_the_lock_the_two_check_ins_collide(game, without_the_lock):
    outcomes = two_narrators_check_her_in(game)

    assert sum(isinstance(each, IntegrityError) for each in outcomes) == 1


def test_two_storytellers_who_end_it_at_once_award_once(game):
    ada, colleague = game.character(), game.member("colleague", Role.STORYTELLER)
    evening, terms = opened(game, ada), Terms(0, Decimal(2))
    outcomes = race(
        lambda: end_session(game.storyteller, evening, terms),
        lambda: end_session(colleague, evening, terms),
    )

    assert sum(isinstance(each, Refusal) for each in outcomes) == 1
    assert (fresh(ada).xp_earned, game.differences()) == (2, [])
