import pytest

from chronicle.refusal import Refusal
from heritage.computer.rules.choosing import at_random
from heritage.matches import computing, record, seats, services
from heritage.matches.reading import place_of, stamp_of, state_of
from tests.races.racing import race
from tests.support.game import fresh
from tests.support.heritage import a_legacy, a_match, any_move, play

pytestmark = pytest.mark.needs("postgres")


def tapped_twice(game):
    match = a_match(game.player, game.narrator)
    her, tap = match.waits_for, any_move(match)
    stamp = stamp_of(match, place_of(her, match))
    return match, race(*[lambda: services.act(her, match, tap, stamp=stamp)] * 2)


def test_one_move_sent_twice_at_once_is_made_once(game):
    match, (first, second) = tapped_twice(game)

    assert first is None
    assert isinstance(second, services.Stale)
    assert fresh(match).length == 1


def last_seat_twice(game):
    match = services.begin_match(game.player, a_legacy(game.player), open_seats=1)
    return match, race(
        lambda: seats.sit_down(game.narrator, match),
        lambda: seats.sit_down(game.storyteller, match),
    )


def test_two_who_take_the_last_seat_at_once_do_not_both_sit(game):
    match, (_, second) = last_seat_twice(game)

    assert isinstance(second, Refusal)
    assert (match.chairs.count(), match.steps.count()) == (2, 1)


def test_without_the_lock_the_second_tap_is_not_seen_to_be_stale(game, without_the_lock):
    _, outcomes = tapped_twice(game)

    assert not any(isinstance(each, services.Stale) for each in outcomes)


def test_a_request_and_the_due_task_play_the_computers_turn_once(game):
    match = a_match(game.player)
    hers = place_of(game.player, match)
    match = play(match, lambda state: state.to_act != hers)
    outcomes = race(*[lambda: computing.play_on(match, mind=at_random)] * 2)

    match = fresh(match)
    assert outcomes == [True, False]
    assert match.waits_for == game.player
    assert record.replayed(match) == state_of(match)
