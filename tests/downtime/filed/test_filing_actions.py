from datetime import timedelta

import pytest

from chronicle import clock
from chronicle.journal.reversal import reverse
from chronicle.models import Entry, Line, Notice
from chronicle.refusal import Refusal
from desk.waiting import waiting_for
from downtime.filed import extensions, services, talk
from downtime.filed.reading import filed_in, thread_of
from downtime.filed.services import Plan
from downtime.periods import services as periods
from sheets.models import State
from sheets.rolls.casting import Hand
from sheets.states.services import set_state
from tests.support.filings import answered, filed
from tests.support.filling import fill, words
from tests.support.game import fresh
from tests.support.periods import closed, opened, released

SECOND, DAY = timedelta(seconds=1), timedelta(days=1)


@pytest.fixture
def ada(game):
    return game.character()


@pytest.fixture
def period(game):
    return opened(game, "Spring")


@pytest.fixture
def action(game, ada, period):
    return filed(game, ada, period)


def undo(game, entry=None):
    reverse(game.storyteller, entry or game.last_entry(), reason="A slip")


def told(member):
    return Notice.objects.filter(member=member).latest("pk").text


def test_she_may_file_three_and_a_withdrawal_makes_room(game, ada, period):
    first, *_ = [filed(game, ada, period) for _ in range(3)]
    with pytest.raises(Refusal, match="may file 3 actions in Spring, and has none left"):
        filed(game, ada, period)
    services.withdraw(game.player, first)
    filed(game, ada, period)
    assert filed_in(period).count() == 3
    assert not game.differences()


def test_staff_set_the_allowance_for_a_period_and_enlarge_it_for_one(game, ada):
    client = game.client(game.storyteller)
    period = fill(client, game.url("open_period"), name="Lent", allowance=1).context["running"]
    filed(game, ada, period)
    extensions.extend(game.storyteller, ada, period, extra=1)
    assert told(game.player) == "Ada may file 2 actions in Lent."
    filed(game, ada, period)
    with pytest.raises(Refusal, match="may file 2 actions"):
        filed(game, ada, period)
    fill(client, game.url("change_period", period.pk), allowance=2)
    assert filed(game, ada, period).stands


def test_the_deadline_binds_filing_editing_and_withdrawing_from_its_second(game, ada, period):
    with clock.stopped_at(period.deadline - SECOND):
        action = filed(game, ada, period)
    for act in (
        lambda: filed(game, ada, period),
        lambda: services.edit(game.player, action, Plan("meet", "Other words")),
        lambda: services.withdraw(game.player, action),
    ):
        with clock.stopped_at(period.deadline), pytest.raises(Refusal, match="Spring closed on"):
            act()


def test_an_extension_after_the_close_lets_her_alone_file_and_holds_the_release(game, ada, period):
    bea, until = game.character("Bea"), clock.now() + DAY
    closed(game, period)
    extensions.extend(game.storyteller, ada, period, until=until)
    answered(game, filed(game, ada, period))
    with pytest.raises(Refusal, match="Spring closed"):
        filed(game, bea, period)
    with pytest.raises(Refusal, match="Ada has an extension"):
        periods.release_period(game.storyteller, period)
    with clock.stopped_at(until):
        with pytest.raises(Refusal, match="The extension for Spring ended"):
            filed(game, ada, period)
        periods.release_period(game.storyteller, period)
    assert not game.differences()


def test_an_extension_can_be_ended_and_only_a_storyteller_grants_one(game, ada, period):
    terms = {"until": period.deadline + DAY}
    with pytest.raises(Refusal, match="Only a storyteller"):
        extensions.extend(game.narrator, ada, period, **terms)
    with pytest.raises(Refusal, match="Everyone has until"):
        extensions.extend(game.storyteller, ada, period, until=period.deadline)
    extensions.extend(game.storyteller, ada, period, **terms)
    extensions.end_extension(game.storyteller, ada, period)
    assert released(game, period).released_at


def test_a_storyteller_files_late_with_a_reason_as_an_override(game, ada, period):
    closed(game, period)
    plan = Plan("meet", "Sent by post")
    with pytest.raises(Refusal, match="closed"):
        services.file(game.player, ada, period, plan, regardless="Please")
    services.file(game.storyteller, ada, period, plan, regardless="Her phone died")
    assert game.last_entry().override


def test_an_edit_unreadies_the_answer_and_reverses_to_the_old_words(game, ada, period):
    action = answered(game, filed(game, ada, period, "Secret errand", concerns=["Street"]))
    services.edit(game.player, action, Plan("meet", "Secret tryst", concerns=["Police"]))
    assert (fresh(action).ready, fresh(action).edited_since_answer) == (False, True)
    assert "edited an action that you were answering" in told(game.storyteller)
    undo(game)
    assert (fresh(action).words, action.about.get().sphere) == ("Secret errand", "Street")
    assert "Secret" not in repr([*Line.objects.values(), *Entry.objects.values()])
    assert not game.differences()


def test_a_withdrawal_is_not_reversed_into_a_full_allowance(game, ada, period, action):
    services.withdraw(game.player, action)
    withdrawal = game.last_entry()
    for _ in range(3):
        filed(game, ada, period)
    with pytest.raises(Refusal, match="would have 4 filed"):
        undo(game, withdrawal)


def test_a_period_with_filings_cannot_be_cancelled(game, ada):
    period, opening = opened(game), game.last_entry()
    action = filed(game, ada, period)
    with pytest.raises(Refusal, match="Actions have been filed"):
        undo(game, opening)
    services.withdraw(game.player, action)
    withdrawal = game.last_entry()
    undo(game, opening)
    with pytest.raises(Refusal, match="was reversed"):
        undo(game, withdrawal)


def test_leaving_play_lapses_only_what_is_in_an_open_period(game, ada, period, action):
    closed(game, period)
    later = filed(game, ada, opened(game))
    set_state(game.storyteller, ada, State.RETIRED, seen=State.IN_PLAY, reason="Moved away")
    assert (fresh(action).stage, fresh(later).stage) == ("filed", "lapsed")
    undo(game)
    assert fresh(later).stands
    assert not game.differences()


def test_a_question_waits_on_her_home_page_until_she_replies_after_the_close(game, period, action):
    closed(game, period)
    talk.ask(game.narrator, action, "Does she go armed?")
    assert "has a question" in told(game.player)
    client = game.client(game.player)
    assert "Staff have a question" in words(client.get(game.url("home")))
    assert "A knife" in words(fill(client, game.url("filing", action.pk), words="A knife"))
    assert not waiting_for(game.player)
    assert told(game.narrator) == "Ada has replied."


def test_a_called_roll_is_made_once_and_is_wanted_again_if_reversed(game, action):
    call = talk.call_for_roll(game.storyteller, action, "charisma", difficulty=8)
    hand = Hand(dice=lambda count: [9, 8, 7][:count])
    assert talk.roll_for(game.player, call, hand).roll.outcome == "2 successes"
    with pytest.raises(Refusal, match="has been made"):
        talk.roll_for(game.player, call, hand)
    undo(game)
    assert [each.what for each in waiting_for(game.player)] == ["Roll Charisma"]


def test_she_sees_the_answer_only_after_release_and_the_note_never(game, period, action):
    answered(game, action, "Crimson", note="Vermilion")
    client = game.client(game.player)

    def seen():
        pages = [game.url("downtime"), game.url("filings"), game.url("filing", action.pk)]
        pages += [game.url("edit_filing", action.pk)]
        return "".join(client.get(url).text for url in pages)

    def found():
        return len(client.get(game.url("filings"), {"q": "crimson"}).context["page"])

    assert ("Crimson" in seen(), "Vermilion" in seen(), found()) == (False, False, 0)
    released(game, period)
    assert ("Crimson" in seen(), "Vermilion" in seen(), found()) == (True, False, 1)


def test_follow_ups_come_one_at_a_time_and_vanish_with_a_reversed_release(game, period, action):
    with pytest.raises(Refusal, match="not released"):
        talk.follow_up(game.player, answered(game, action), "Who?")
    released(game, period)
    release = game.last_entry()
    talk.follow_up(game.player, action, "Who?")
    with pytest.raises(Refusal, match="yet to answer"):
        talk.follow_up(game.player, action, "Well?")
    talk.answer_follow_up(game.storyteller, action, "The sexton")
    assert [each.words for each in thread_of(fresh(action))] == ["Who?", "The sexton"]
    undo(game, release)
    assert not thread_of(fresh(action))
