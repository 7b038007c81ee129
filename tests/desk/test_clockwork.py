"""The staff page of what is stuck."""

from datetime import UTC, datetime, timedelta

import pytest
import redis
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicle import clock
from chronicle.calendar.services import open_hold, set_paused
from chronicle.models import Letter, Member, Role
from desk import tasks
from desk.clockwork.machinery import inspect, note_tick
from desk.clockwork.snags import snags_for
from desk.imports import jobs
from desk.paper.models import PrintJob
from downtime.night import orders
from heritage.matches.models import Legacy, Match
from tests.support import evenings, periods
from tests.support.filling import words
from tests.support.game import Game, fresh

NOON = datetime(2026, 6, 1, 12, tzinfo=UTC)
# A schedule founded at noon first turns at 06:00, 18 hours later.
DUE = 18 * 60


def after(minutes):
    return clock.stopped_at(NOON + timedelta(minutes=minutes))


@pytest.fixture
def game(db, settings):
    # On a laptop, unless a test gives it a Redis.
    settings.REDIS_URL = ""
    with after(0):
        yield Game(automatic=True)


def snags(member, minutes, *, ticking=True):
    with after(minutes):
        if ticking:
            note_tick()
        return {snag.title: snag for snag in snags_for(fresh(member), inspect())}


def page(game, member=None):
    response = game.client(member or game.storyteller).get(game.url("clockwork"))
    assert response.status_code == 200
    return words(response)


def leave_everything_hanging(game):
    me, here = game.storyteller, {"chronicle": game.chronicle}
    orders.place(me, game.chronicle.night, skip_to=None, warned_of=())
    periods.opened(game, "June", days=0.01)
    Letter.objects.create(kind="notices", user=game.player.user, why="The box is full.", **here)
    PrintJob.objects.create(member=me, asked_at=clock.now(), both_sides=True)
    jobs.start(me, "ours.gex")
    legacy = Legacy.objects.create(name="The Long Night", host=me, opened_at=NOON, **here)
    Match.objects.create(
        legacy=legacy, number=1, host=me, seats=2, stage="playing", changed_at=NOON, **here
    )


def test_when_all_is_well_it_tells_of_the_last_turn_and_the_next(game):
    with after(DUE):
        tasks.settle_due()
    with after(DUE + 120):
        tasks.settle_due()
        text = page(game, game.auditor)
    for part in (
        "Nothing is stuck",
        "Last turned 2 hours ago Tuesday 2 June 2026 at 06:00 UTC",
        "The next turns in 22 hours",
        "Last ran Tuesday 2 June 2026 at 08:00 UTC",
        "Not used",
    ):
        assert part in text


def test_a_due_task_that_is_silent_for_five_minutes_has_stopped(game, settings):
    me = game.storyteller
    assert list(snags(me, 0, ticking=False)) == ["The due task has never run"]
    tasks.settle_due()
    assert not snags(me, 4, ticking=False)
    assert "restart the server" in snags(me, 5, ticking=False)["The due task has stopped"].way
    settings.TICK_SECONDS = 600
    assert not snags(me, 29, ticking=False)


def test_a_hold_costs_as_many_queries_before_the_night_is_due_as_after(game):
    open_hold(game.storyteller, "The siege")
    counts = []
    for minutes in (DUE - 1, DUE + 1):
        with CaptureQueriesContext(connection) as made:
            snags(game.storyteller, minutes, ticking=False)
        counts.append(len(made))
    assert counts[0] == counts[1]


def test_a_tick_that_cannot_be_noted_still_turns_the_night(game, monkeypatch):
    monkeypatch.setattr(tasks, "note_tick", lambda: 1 / 0)
    with after(DUE):
        tasks.settle_due()
    assert game.chronicle.night > game.chronicle.started


def test_with_redis_down_the_page_opens_and_keeps_its_address_to_itself(game, settings, tmp_path):
    settings.REDIS_URL = f"redis+socket://:hunter2@{tmp_path}/gone.sock?virtual_host=2"
    text = page(game)
    assert "1 thing is stuck" in text and "Redis does not answer" in text
    assert "hunter2" not in text and "gone.sock" not in text


def test_with_redis_up_a_silent_task_points_at_beat_and_the_worker(game, settings, monkeypatch):
    settings.REDIS_URL = "redis+socket:///never/opened"
    monkeypatch.setattr(redis.Redis, "ping", lambda self: True)
    assert "start beat and the worker" in page(game)


def test_an_overdue_night_says_whether_the_due_task_is_to_blame(game):
    me, title = game.narrator, "The night is overdue"
    assert not snags(me, DUE + 4)
    assert "is running" in snags(me, DUE + 5)[title].cause
    assert "is not running" in snags(me, DUE + 60, ticking=False)[title].cause


def test_a_held_night_is_only_waiting_until_the_hold_is_a_day_old(game):
    open_hold(game.narrator, "The siege")
    assert not snags(game.narrator, DUE - 1)
    held = snags(game.narrator, DUE + 60)["The night is held"]
    assert held.meant and "The siege" in held.cause
    assert not snags(game.narrator, 24 * 60)["The night is held"].meant


def test_a_forgotten_hold_shows_before_it_holds_a_night(game):
    with after(-24 * 60):
        open_hold(game.narrator, "The siege")
    assert list(snags(game.narrator, 0)) == ["A hold has been open for over a day"]


def test_a_pause_is_listed_but_is_not_a_fault(game):
    set_paused(game.storyteller, paused=True)
    note_tick()
    assert "Nothing is stuck" in page(game) and "resumes it under Nights" in page(game)


def test_work_left_hanging_is_listed_in_its_own_chronicle_with_links_that_open(game):
    other = Game("other")
    leave_everything_hanging(game)
    assert list(snags(game.storyteller, 4)) == ["1 message cannot leave"]
    found = snags(game.storyteller, 60)
    assert list(found) == [
        "Storyteller turned 1 March 1994, and it has not been settled",
        "June is past its deadline, and still open",
        "1 message cannot leave",
        "1 print job left hanging",
        "The import of ours.gex is left hanging",
        "Heritage: The Long Night waits for the computer",
    ]
    client = game.client(game.storyteller)
    assert {client.get(snag.link[1]).status_code for snag in found.values()} == {200}
    assert not snags(other.storyteller, 60)


def test_staff_are_told_nothing_that_they_could_not_open(game, settings):
    settings.MAIL_IS_SET_UP = True
    leave_everything_hanging(game)
    shut_out = game.member("second", Role.STORYTELLER)
    Member.objects.filter(pk=shut_out.pk).update(shut_characters=[game.character().pk])
    for member in (game.narrator, shut_out):
        found = snags(member, 60)
        assert found["An import is left hanging"].link is None
        assert found["1 print job left hanging"].link is None
        assert ("The box is full." in repr(found)) == member.is_storyteller
    assert game.client(game.player).get(game.url("clockwork")).status_code == 403


@pytest.mark.parametrize("automatic", [True, False])
def test_doors_left_open_are_listed_once_with_the_way_to_the_game(game, automatic):
    game = game if automatic else Game("other", automatic=False)
    with after(-24 * 60):
        evening = evenings.opened(game)
    assert not snags(game.auditor, -1)
    [snag] = snags(game.auditor, 0).values()
    assert snag.title == "The doors of Winter Court have been open for over a day"
    assert ("no night turns" in snag.cause, snag.meant) == (automatic, False)
    assert snag.link[1] == game.url("game", evening.pk)


def test_the_home_page_sends_staff_here_when_a_turn_has_not_come(game):
    client = game.client(game.narrator)
    assert game.url("clockwork") not in client.get(game.url("home")).text
    with after(DUE + 60):
        late = client.get(game.url("home"))
        hers = game.client(game.player).get(game.url("nights"))
    assert "It was due to turn" in words(late) and game.url("clockwork") in late.text
    assert "It was due to turn" in words(hers) and game.url("clockwork") not in hers.text
