from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from chronicle import clock
from chronicle.calendar.rules import WEEKDAYS, next_turn
from chronicle.calendar.services import close_hold, open_hold
from chronicle.refusal import Refusal


def utc(month, day, hour):
    return datetime(2026, month, day, hour, tzinfo=UTC)


def turn(after, hour=6, days=WEEKDAYS, zone="UTC", last_day=None):
    return next_turn(after, hour=hour, days=days, zone=ZoneInfo(zone), last_day=last_day)


def test_the_next_turn_is_today_until_its_hour_has_come():
    assert turn(utc(6, 1, 5)) == utc(6, 1, 6)
    assert turn(utc(6, 1, 6)) == utc(6, 2, 6)


def test_a_weekly_turn_that_has_just_passed_is_a_week_away():
    assert turn(utc(6, 1, 7), days=["Mon"]) == utc(6, 8, 6)


def test_the_weekday_is_the_local_one():
    # Monday at 06:00 in Auckland is still Sunday in Greenwich.
    assert turn(utc(6, 3, 0), days=["Mon"], zone="Pacific/Auckland") == utc(6, 7, 18)


def test_a_day_that_has_turned_does_not_turn_again():
    assert turn(utc(6, 1, 7), hour=20, last_day=date(2026, 6, 1)) == utc(6, 2, 20)


def test_an_hour_that_the_clocks_skip_turns_as_they_jump():
    assert turn(utc(3, 8, 0), hour=2, zone="America/Denver") == utc(3, 8, 9)


def test_an_hour_that_the_clocks_repeat_turns_the_first_time_only():
    first = turn(utc(11, 1, 0), hour=1, zone="America/Denver")
    assert first == utc(11, 1, 7)
    assert turn(first, hour=1, zone="America/Denver") == utc(11, 2, 8)


@pytest.mark.parametrize("zone", ["America/Denver", "America/Santiago", "Australia/Lord_Howe"])
@pytest.mark.parametrize("hour", [0, 1, 2, 23])
def test_a_year_of_turns_has_one_for_each_local_day(zone, hour):
    moment, days = utc(1, 1, 0), []
    for _ in range(365):
        moment = turn(moment, hour=hour, zone=zone, last_day=days[-1] if days else None)
        days.append(moment.astimezone(ZoneInfo(zone)).date())
    assert days == [days[0] + timedelta(days=n) for n in range(365)]


def test_a_schedule_needs_a_weekday():
    with pytest.raises(ValueError, match="at least one weekday"):
        turn(utc(6, 1, 0), days=[])


def test_a_stopped_clock_runs_again_afterwards():
    then = datetime(1994, 3, 1, tzinfo=UTC)
    with clock.stopped_at(then):
        assert clock.now() == then
    assert clock.now() > then


def test_a_hold_is_closed_once_and_only_from_its_own_chronicle(game, live_game):
    hold = open_hold(game.narrator, "The game")
    with pytest.raises(Refusal):
        close_hold(live_game.narrator, hold.pk)
    close_hold(game.storyteller, hold.pk)
    with pytest.raises(Refusal, match="already been closed"):
        close_hold(game.storyteller, hold.pk)
