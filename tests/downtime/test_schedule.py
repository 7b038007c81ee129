"""Nights that turn by themselves."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from chronicle.calendar.services import close_hold, open_hold, set_paused
from chronicle.clock import stopped_at
from chronicle.refusal import Refusal
from desk.tasks import settle_due
from downtime.night.reading import nights_of
from tests.downtime.steps import configure, drain, told, undo
from tests.support.game import Game, fresh

pytestmark = pytest.mark.django_db
DENVER = ZoneInfo("America/Denver")


def june(day, hour=12, minute=0):
    """Denver time. The 1st is a Monday."""
    return datetime(2026, 6, day, hour, minute, tzinfo=DENVER).astimezone(UTC)


def scheduled(founded=None, **settings):
    """Unless told otherwise, founded at noon on 1 June and turning every day at 06:00."""
    with stopped_at(founded or june(1)):
        return Game(automatic=True, time_zone="America/Denver", **settings)


def turned_by(game, moment):
    """Tick at this moment, and count the nights that have passed."""
    with stopped_at(moment):
        settle_due()
    return (game.chronicle.night - date(1994, 3, 1)).days


def test_a_table_chronicle_turns_by_hand_and_a_live_one_every_real_day():
    with stopped_at(june(1)):
        table, live = Game(), Game("live", book="live")
    assert (turned_by(table, june(8)), turned_by(live, june(8))) == (0, 7)


def test_the_night_turns_at_the_hour_in_the_chronicles_zone_and_only_once():
    game = scheduled()
    ticks = [june(2, 5, 59), june(2, 6), june(2, 6), june(3, 5, 59)]
    assert [turned_by(game, tick) for tick in ticks] == [0, 1, 1, 1]
    assert (game.last_entry().actor, game.last_entry().role) == (None, "schedule")


def test_the_night_turns_only_on_the_chosen_weekdays():
    game = scheduled(turn_days=["Wed", "Sat"])
    assert [turned_by(game, june(day)) for day in range(2, 11)] == [0, 1, 1, 1, 2, 2, 2, 2, 3]


@pytest.mark.parametrize(
    ("eve", "hour"),
    [(date(2026, 3, 7), 2), (date(2026, 10, 31), 1)],
    ids=["the hour is skipped", "the hour is repeated"],
)
def test_a_clock_change_neither_loses_nor_doubles_a_night(eve, hour):
    noon = datetime(eve.year, eve.month, eve.day, 12, tzinfo=DENVER).astimezone(UTC)
    game = scheduled(noon, turn_hour=hour)
    for halves in range(20, 90):
        turned_by(game, noon + timedelta(minutes=30 * halves))
    turns = nights_of(game.chronicle.pk).order_by("pk")
    days = [entry.at.astimezone(DENVER).date() for entry in turns]
    assert days == [eve + timedelta(days=1), eve + timedelta(days=2)]


def test_a_server_clock_that_is_set_back_settles_nothing_again():
    game = scheduled()
    assert turned_by(game, june(2, 7)) == 1
    with stopped_at(june(2, 5)):
        configure(game, name="Renamed")
    assert turned_by(game, june(2, 7)) == 1


def test_moving_the_hour_later_does_not_turn_a_second_night_that_day():
    game = scheduled()
    turned_by(game, june(2, 7))
    with stopped_at(june(2, 8)):
        configure(game, turn_hour=20)
    assert [turned_by(game, tick) for tick in (june(2, 21), june(3, 7), june(3, 20))] == [1, 1, 2]


def test_missed_nights_are_caught_up_in_order_each_with_its_own_card():
    game = scheduled()
    ada = game.character()
    assert turned_by(game, june(4)) == 3
    turns = nights_of(game.chronicle.pk).order_by("pk")
    assert [entry.night.day for entry in turns] == [1, 2, 3]
    assert [entry.lines.get(field="blood").after for entry in turns] == [9, 8, 7]
    assert (fresh(ada).blood, game.differences()) == (7, [])


def test_nights_that_are_owed_survive_a_change_of_settings():
    game = scheduled()
    with stopped_at(june(4)):
        configure(game, name="Renamed")
    assert turned_by(game, june(4)) == 3


def test_paused_nights_are_not_owed():
    game = scheduled()
    with stopped_at(june(1, 13)):
        set_paused(game.storyteller, paused=True)
    assert turned_by(game, june(10)) == 0
    with stopped_at(june(10)):
        set_paused(game.storyteller, paused=False)
    assert [turned_by(game, june(day)) for day in (10, 11)] == [0, 1]


def test_a_chronicle_without_a_schedule_cannot_be_paused(game):
    with pytest.raises(Refusal, match="turns by hand"):
        set_paused(game.storyteller, paused=True)


def test_the_schedule_waits_until_every_game_and_fight_is_closed():
    game = scheduled()
    holds = [open_hold(game.narrator, label) for label in ("The game", "The fight")]
    counts = [turned_by(game, june(3))]
    for each in holds:
        close_hold(game.narrator, each.pk)
        counts.append(turned_by(game, june(3)))
    assert counts == [0, 0, 2]


def test_staff_are_told_once_when_the_schedule_has_waited_a_day():
    game = scheduled()
    open_hold(game.narrator, "The fight")
    turned_by(game, june(3, 5, 59))
    assert told(game.storyteller) == []
    for tick in (june(3, 6), june(3, 7), june(5)):
        turned_by(game, tick)
        [text] = told(game.storyteller)
        assert "waited a day for The fight" in text
    assert told(game.player) == []


def test_turning_a_waiting_night_by_hand_does_not_leave_it_owed():
    game = scheduled()
    waiting_for = open_hold(game.narrator, "The game")
    with stopped_at(june(2, 7)):
        game.turn()
    close_hold(game.narrator, waiting_for.pk)
    assert turned_by(game, june(2, 8)) == 1


def test_staff_are_warned_once_ahead_of_a_scheduled_turn_that_would_wound():
    game = scheduled()
    drain(game, game.character())
    assert [turned_by(game, june(1, hour)) for hour in (20, 21)] == [0, 0]
    [text] = told(game.storyteller)
    assert "would wound Ada" in text


def test_the_schedule_does_not_settle_a_reversed_night_until_it_is_resumed():
    game = scheduled()
    turned_by(game, june(2))
    with stopped_at(june(2, 13)):
        undo(game, game.last_entry())
    assert turned_by(game, june(5)) == 0
    with stopped_at(june(5)):
        set_paused(game.storyteller, paused=False)
    assert turned_by(game, june(6)) == 1
