"""A downtime period, from its opening to its release."""

from datetime import UTC, datetime, timedelta

import pytest

from chronicle.clock import stopped_at
from chronicle.models import Entry
from chronicle.periods.models import Stage
from chronicle.periods.reading import current, require_open
from chronicle.refusal import Refusal
from desk.tasks import settle_due
from desk.waiting import waiting_for
from downtime.periods import services
from downtime.periods.release import prospect
from salon.actions import periods as influence
from salon.actions.reading import rulings_in
from salon.actions.ruling import rule_on
from tests.downtime.steps import configure, told, undo
from tests.salon.actions.steps import files, holder
from tests.salon.rumours.steps import heard, send
from tests.support.filling import fill, form_on, words
from tests.support.game import Game, fresh
from tests.support.periods import closed, opened, released

NOW = datetime(2026, 6, 1, 18, tzinfo=UTC)
DEADLINE = NOW + timedelta(days=7)
SAID = "Monday 8 June 2026 at 12:00 MDT"
SECOND, DAY = timedelta(seconds=1), timedelta(days=1)


@pytest.fixture
def game(db):
    with stopped_at(NOW):
        yield Game(time_zone="America/Denver")


@pytest.fixture
def period(game):
    return opened(game, "June")


def tick(moment):
    with stopped_at(moment):
        settle_due.delay()


def test_opening_a_period_tells_everyone_when_it_closes(game, period):
    assert current(game.chronicle) == period
    assert told(game.player) == [f"Downtime is open: June. It closes on {SAID}."]
    assert not game.differences()


def test_one_period_is_open_at_a_time(game, period):
    with pytest.raises(Refusal, match="June is still open"):
        opened(game)
    closed(game, period)
    assert opened(game) == current(game.chronicle)


@pytest.mark.parametrize(("days", "why"), [(0, "has passed"), (367, "at most a year away")])
def test_a_deadline_lies_within_the_coming_year(game, days, why):
    with pytest.raises(Refusal, match=why):
        opened(game, days=days)


def test_two_periods_do_not_share_a_name(game, period):
    closed(game, period)
    with pytest.raises(Refusal, match="already a period called"):
        opened(game, "JUNE")


def test_only_a_storyteller_runs_a_period(game, period):
    with pytest.raises(Refusal, match="Only a storyteller"):
        services.close_period(game.narrator, period)


def test_the_deadline_binds_from_its_very_second_without_the_schedule(game, period):
    with stopped_at(DEADLINE - SECOND):
        assert require_open(game.chronicle) == period
    with stopped_at(DEADLINE), pytest.raises(Refusal, match=f"June closed on {SAID}"):
        require_open(game.chronicle)


def test_a_form_for_a_period_closed_early_is_not_filed_in_the_next(game, period):
    closed(game, period)
    opened(game)
    with pytest.raises(Refusal, match="June closed on Monday 1 June 2026 at 12:00 MDT"):
        require_open(game.chronicle, period)


def test_with_no_period_nothing_can_be_filed(game):
    with pytest.raises(Refusal, match="No downtime period is open"):
        require_open(game.chronicle)


def test_the_schedule_closes_it_once_and_as_of_its_deadline(game, period):
    tick(DEADLINE - SECOND)
    assert fresh(period).stage == Stage.OPEN
    tick(DEADLINE + 3 * DAY)
    tick(DEADLINE + 4 * DAY)
    assert (fresh(period).stage, fresh(period).closed_at) == (Stage.CLOSED, DEADLINE)
    entry = Entry.objects.get(action="period.close")
    assert (entry.actor, entry.role) == (None, "schedule")
    assert told(game.storyteller) == ["June has closed, and awaits release."]
    assert [each.what for each in waiting_for(game.storyteller)] == ["June awaits release"]
    assert not waiting_for(game.player) and not game.differences()


def test_a_failure_to_close_one_chronicles_period_leaves_it_for_the_next_tick(game, monkeypatch):
    broken, sound = opened(game), opened(Game("other"))

    def close(entry, period):
        if period == broken:
            raise RuntimeError

    with monkeypatch.context() as patch:
        patch.setattr(influence, "close", close)
        tick(DEADLINE)
    assert (fresh(broken).stage, fresh(sound).stage) == (Stage.OPEN, Stage.CLOSED)
    tick(DEADLINE)
    assert fresh(broken).stage == Stage.CLOSED


def test_players_are_reminded_once_for_each_deadline(game, period):
    def reminders():
        return [text for text in told(game.player) if "closes soon" in text]

    tick(DEADLINE - DAY - SECOND)
    assert not reminders()
    tick(DEADLINE - DAY)
    tick(DEADLINE - SECOND)
    assert reminders() == [f"June closes soon: {SAID}."]
    services.change_period(game.storyteller, period, deadline=DEADLINE + 2 * DAY)
    tick(DEADLINE + DAY)
    assert len(reminders()) == 2 and fresh(period).stage == Stage.OPEN


def test_house_rules_set_the_usual_length_and_the_reminder(game):
    chronicle = game.chronicle
    chronicle.house_rules = {"periods": {"usual_days": 3, "reminder_hours": 0}}
    chronicle.save()
    page = game.client(game.storyteller).get(game.url("open_period"))
    assert form_on(page)["deadline"] == ["2026-06-04T23:59"]
    opened(game)
    tick(DEADLINE - SECOND)
    assert len(told(game.player)) == 1


def test_a_closed_period_reopens_with_a_new_deadline(game, period):
    tick(DEADLINE)
    with stopped_at(DEADLINE + DAY):
        with pytest.raises(Refusal, match="Reopen it"):
            services.change_period(game.storyteller, period, deadline=DEADLINE + 2 * DAY)
        services.reopen_period(game.storyteller, period, DEADLINE + 2 * DAY)
        assert require_open(game.chronicle) == period
    assert not game.differences()


def test_only_the_latest_unreleased_period_reopens(game, period):
    closed(game, period)
    closed(game, opened(game, "July"))
    with pytest.raises(Refusal, match="July has been opened since"):
        services.reopen_period(game.storyteller, period, DEADLINE)
    services.release_period(game.storyteller, period)
    with pytest.raises(Refusal, match="has been released"):
        services.reopen_period(game.storyteller, period, DEADLINE)


def test_periods_are_released_once_closed_in_order_and_once(game, period):
    with pytest.raises(Refusal, match="still open"):
        services.release_period(game.storyteller, period)
    closed(game, period)
    with pytest.raises(Refusal, match="Release June first"):
        released(game)
    services.release_period(game.storyteller, period)
    assert told(game.player)[-1] == "June has been released."
    with pytest.raises(Refusal, match="already been released"):
        services.release_period(game.storyteller, period)


def test_a_release_that_fails_at_its_last_step_gives_out_nothing(game, period, monkeypatch):
    ada, deliver = game.character(), services.release_held
    send(game, hold_for=period)
    closed(game, period)
    before = told(game.player)

    def fail(entry, period):
        deliver(entry, period)
        raise Refusal("Not yet.")

    monkeypatch.setattr(services, "release_held", fail)
    with pytest.raises(Refusal, match="Not yet"):
        services.release_period(game.storyteller, period)
    assert (fresh(period).stage, heard(ada), told(game.player)) == (Stage.CLOSED, [], before)


def test_a_release_is_refused_if_more_is_held_than_its_preview_showed(game, period):
    game.character()
    seal = prospect(closed(game, period)).seal
    send(game, hold_for=period)
    with pytest.raises(Refusal, match="has changed"):
        services.release_period(game.storyteller, period, seal=seal)


def test_an_unanswered_favour_blocks_the_release_and_the_page_says_so(game, period):
    ada = holder(game, "Ada", Police=2)
    favour = files(game, ada, "Police", "favour", 1, words="A plate number")
    send(game, hold_for=period)
    closed(game, period)
    client, url = game.client(game.storyteller), game.url("release_period", period.pk)
    page = client.get(url)
    assert "1 favour has no answer." in words(page) and not form_on(page)
    assert "Settle the influence actions" in words(page)
    for reader in (game.narrator, game.auditor):
        seen = words(game.client(reader).get(url))
        assert "Review the outcome" in seen and "Settle the influence actions" not in seen
    with pytest.raises(Refusal, match="1 favour has no answer"):
        services.release_period(game.storyteller, period)
    assert heard(ada) == []
    rule_on(game.storyteller, favour, answer="It is the mayor's")
    assert "June is released." in words(fill(client, url))
    assert heard(ada) and not game.differences()


def test_an_opening_is_not_reversed_from_under_a_filed_action(game, period):
    opening = game.last_entry()
    files(game, holder(game, "Ada", Police=2), "Police", "grow", 1)
    with pytest.raises(Refusal, match="Actions have been filed in June"):
        undo(game, opening)


def test_every_step_reverses_back_to_no_period_at_all(game):
    ada = game.character()
    period = opened(game)
    services.change_period(game.storyteller, period, name="Lent", deadline=DEADLINE + DAY)
    send(game, hold_for=period)
    closed(game, period)
    services.reopen_period(game.storyteller, period, DEADLINE + 2 * DAY)
    released(game, period)
    for entry in list(Entry.objects.filter(action__regex="^(period|rumour)").order_by("-pk")):
        undo(game, entry)
    assert (fresh(period).stage, heard(ada)) == (Stage.CANCELLED, [])
    assert "No period is open" in words(game.client(game.player).get(game.url("downtime")))
    assert not game.differences()


def test_a_reversal_never_opens_two_periods_or_breaks_the_order_of_release(game, period):
    configure(game, systems=[])
    closed(game, period)
    closing = game.last_entry()
    july = opened(game, "July")
    with pytest.raises(Refusal, match="July has been opened since"):
        undo(game, closing)
    services.release_period(game.storyteller, period)
    release = game.last_entry()
    released(game, july)
    with pytest.raises(Refusal, match="July has been released since"):
        undo(game, release)


def test_reversing_a_closing_drops_amendments_as_reopening_does(game, period):
    growth = files(game, holder(game, "Ada", Police=2), "Police", "grow", 2)
    closed(game, period)
    closing = game.last_entry()
    rule_on(game.storyteller, growth, points=1, reason="Half-hearted")
    assert rulings_in(period)
    undo(game, closing)
    assert not rulings_in(period) and not game.differences()


def test_a_closing_is_not_reversed_once_the_deadline_has_passed(game, period):
    tick(DEADLINE)
    with stopped_at(DEADLINE), pytest.raises(Refusal, match="Reopen it with a new deadline"):
        undo(game, game.last_entry())


def test_a_deadline_is_typed_and_shown_in_the_chronicles_zone(game):
    client = game.client(game.storyteller)
    page = fill(client, game.url("open_period"), name="June", deadline="2026-06-08T12:00")
    assert f'<time datetime="2026-06-08T18:00:00Z" data-moment>{SAID}</time>' in page.text


def test_the_journal_shows_a_moved_deadline_with_its_hour(game, period):
    services.change_period(game.storyteller, period, deadline=DEADLINE + DAY)
    page = words(game.client(game.auditor).get(game.url("audit")))
    assert f"{SAID} → Tuesday 9 June 2026 at 12:00 MDT" in page


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("", "required"),
        ("soon", "Give a date and a time"),
        ("2026-11-01T01:30", "The clocks change"),
        ("0001-01-01T00:00+14:00", "Use the real year"),
        ("9999-12-31T23:59", "Use the real year"),
    ],
)
def test_an_unusable_deadline_gets_a_message_and_keeps_the_name(game, typed, why):
    page = fill(game.client(game.storyteller), game.url("open_period"), name="June", deadline=typed)
    assert why in words(page) and form_on(page)["name"] == ["June"]


def test_a_stale_renaming_leaves_a_deadline_that_has_moved_meanwhile(game, period):
    client, url = game.client(game.storyteller), game.url("change_period", period.pk)
    form = form_on(client.get(url))
    services.change_period(game.storyteller, period, deadline=DEADLINE + DAY)
    client.post(url, form | {"name": "Lent"})
    assert (fresh(period).name, fresh(period).deadline) == ("Lent", DEADLINE + DAY)


def test_the_page_says_closed_from_the_deadline_on(game, period):
    client = game.client(game.player)
    assert "1 week left" in words(client.get(game.url("downtime")))
    with stopped_at(DEADLINE):
        assert "nothing more can be filed" in words(client.get(game.url("downtime")))


def test_with_influence_off_a_period_runs_and_never_mentions_it(game):
    configure(game, systems=[])
    released(game)
    period = opened(game)
    pages = [(game.player, game.url("downtime")), (game.storyteller, game.url("downtime"))]
    pages += [(game.storyteller, game.url("release_period", period.pk))]
    for member, url in pages:
        assert "influence" not in words(game.client(member).get(url)).lower(), url


def test_the_page_makes_as_many_queries_for_thirty_periods_as_for_two(game, count_queries):
    released(game)
    closed(game)
    client = game.client(game.storyteller)
    few = count_queries(client)
    for _ in range(14):
        waiting = closed(game)
        services.release_period(game.storyteller, prospect(waiting).earlier)
        closed(game)
    assert count_queries(client) == few


@pytest.fixture
def count_queries(game, django_assert_max_num_queries):
    def count(client):
        with django_assert_max_num_queries(20) as made:
            client.get(game.url("downtime"))
        return len(made)

    return count
