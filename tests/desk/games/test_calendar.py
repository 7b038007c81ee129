from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from icalendar import Calendar

from chronicle.announcements.reading import recent
from chronicle.members.services import remove
from chronicle.models import Notice
from desk.games import planning
from desk.games.models import Feed, Game, Stage
from desk.games.month import month_for
from desk.games.planning import Plan
from downtime.night import schedule
from salon.status.reading import current_session
from tests.sheets.beast.steps import refused, undo
from tests.support import game as support
from tests.support.evenings import ended, opened, planned
from tests.support.filling import fill, words
from tests.support.game import fresh, post


def feed_of(game, member):
    page = post(game.client(member), game.url("renew_feed"), follow=True)
    return page.context["feed"]


def events(address):
    reply = Client().get(address)
    assert reply["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(reply.content).events


def test_a_game_is_typed_in_the_chronicles_zone_and_announced(db):
    game = support.Game(time_zone="America/Denver")
    # The clocks go forward at 02:00 that night.
    typed = {"title": "Court", "starts": "2031-03-08T23:00", "hours": "4", "place": "The hall"}
    page = fill(game.client(game.storyteller), game.url("new_game"), **typed)

    made = Game.objects.get()
    assert (made.starts, made.ends - made.starts) == (
        datetime(2031, 3, 9, 6, tzinfo=UTC),
        timedelta(hours=4),
    )
    assert "Saturday 8 March 2031 at 23:00 MST" in words(page)
    assert "at The hall" in recent(made.chronicle_id).get().text
    days = [day for week in month_for(game.player, "2031-03").weeks for day in week if day.games]
    assert [day.date.day for day in days] == [8]
    assert game.differences() == []


def test_a_reply_can_be_changed_and_names_only_her_own_character(game):
    ada, bea = game.character(), game.character("Bea", player=game.member("other"))
    evening = planned(game, days=3)
    planning.reply(game.player, evening, "maybe")
    planning.reply(game.player, evening, "yes", ada.pk)
    with refused("one of your own"):
        planning.reply(game.player, evening, "yes", bea.pk)

    assert list(evening.replies.values_list("answer", "character")) == [("yes", ada.pk)]
    assert "1 coming" in words(game.client(bea.player).get(game.url("game", evening.pk)))


def test_those_who_meant_to_come_hear_of_a_move_and_of_a_cancellation(game):
    evening, stays_home = planned(game, days=3), game.member("other")
    planning.reply(game.player, evening, "maybe")
    planning.reply(stays_home, evening, "no")
    moved = Plan(evening.title, evening.starts, evening.ends, "The crypt")
    planning.change_game(game.storyteller, evening, moved)
    planning.cancel_game(game.storyteller, evening)

    first, second = Notice.objects.filter(member=game.player).order_by("pk")
    assert "at The crypt" in first.text and second.text.startswith("Cancelled")
    assert not Notice.objects.filter(member=stays_home).exists()
    with refused("is cancelled"):
        planning.reply(game.player, evening, "yes")
    with refused("is cancelled"):
        planning.open_doors(game.narrator, evening)
    planning.restore_game(game.storyteller, evening)
    assert fresh(evening).stage == Stage.PLANNED


def test_only_a_storyteller_plans_and_cancels(game):
    evening = planned(game)
    with refused("Only a storyteller"):
        planning.cancel_game(game.narrator, evening)
    with refused("storyteller or a narrator"):
        planning.open_doors(game.auditor, evening)


def test_the_feed_follows_a_game_through_its_changes(game):
    title, about = "Łódź; a, b\\ 夜" * 5, "One\r\nEND:VEVENT\nBEGIN:VEVENT\x0b"
    evening, address = planned(game, title, about=about), feed_of(game, game.player)
    (first,) = events(address)
    assert (first["summary"], first.start, first.end) == (title, evening.starts, evening.ends)
    assert first["description"] == "One\nEND:VEVENT\nBEGIN:VEVENT"
    assert max(map(len, Client().get(address).content.split(b"\r\n"))) <= 75

    planning.cancel_game(game.storyteller, evening)
    (second,) = events(address)
    undo(game)
    (third,) = events(address)
    assert first["uid"] == second["uid"] == third["uid"]
    assert [each["status"] for each in (second, third)] == ["CANCELLED", "CONFIRMED"]
    assert first["sequence"] < second["sequence"] < third["sequence"]


def test_a_feed_stops_when_it_is_replaced_or_she_is_removed(game):
    planned(support.Game("elsewhere"))
    old, new = feed_of(game, game.player), feed_of(game, game.player)
    assert (Client().get(old).status_code, events(new)) == (404, [])
    token = Feed.objects.get().token
    assert token not in game.client(game.storyteller).get(game.url("games")).text
    remove(game.storyteller, game.player, reason="Left town")
    assert Client().get(new).status_code == 404


def test_open_doors_begin_a_session_and_hold_the_night_until_the_end(db):
    game = support.Game(automatic=True)
    evening, night = opened(game), game.chronicle.night
    assert current_session(evening.chronicle_id).title == "Winter Court"
    type(game.chronicle).objects.update(next_turn_at=evening.starts)
    schedule.catch_up(evening.chronicle_id)
    assert game.chronicle.night == night

    ended(game, evening)
    schedule.catch_up(evening.chronicle_id)
    assert game.chronicle.night > night


def test_reversing_the_opening_or_the_end_moves_the_hold_with_it(game):
    evening = opened(game)
    opening = game.last_entry()
    ended(game, evening)
    undo(game)
    assert (fresh(evening).stage, game.chronicle.holds.count()) == (Stage.OPEN, 1)
    undo(game, opening)
    assert (fresh(evening).stage, game.chronicle.holds.count()) == (Stage.PLANNED, 0)
    assert game.differences() == []


@pytest.mark.parametrize("someone_came", [False, True])
def test_doors_opened_by_mistake_can_be_shut_until_someone_comes(game, someone_came):
    evening = opened(game, *[game.character()] * someone_came)
    if someone_came:
        with refused("People are checked in"):
            planning.shut_doors(game.narrator, evening)
    else:
        planning.shut_doors(game.narrator, evening)
    assert game.chronicle.holds.exists() == someone_came
