"""Checking a character through a date, and seeing only what is new."""

from datetime import date

import pytest

from chronicle.members.services import remove
from chronicle.models import Entry, Role
from chronicle.refusal import Refusal
from desk.checks.marks import mark_checked, standing_marks, take_back
from desk.checks.models import Mark
from tests.desk.checks.steps import award, listed, undo
from tests.downtime.steps import configure
from tests.sheets.history.steps import on
from tests.support.filling import form_on, said, words
from tests.support.game import Game, post


@pytest.fixture
def ada(game):
    with on(1):
        return game.character()


@pytest.fixture
def game(db):
    with on(1):
        return Game()


def january(day):
    return date(2020, 1, day)


def new_in_journal(game, **filters):
    page = game.client(game.auditor).get(game.url("audit"), {"new": 1, "kind": "xp", **filters})
    return [story.entry for story in page.context.get("stories", ())]


def progress(game, **query):
    page = game.client(game.auditor).get(game.url("checked"), query).context["page"]
    return {each.character.name: (each.xp, each.status, each.to_look_at) for each in page}


def test_what_came_after_the_marked_day_is_new(game, ada):
    with on(5, 23):
        award(game, 1, ada)
    with on(6, 0):
        later = award(game, 2, ada, reason="Later")
    mark_checked(game.auditor, [ada], january(5))
    assert new_in_journal(game) == [later]


def test_the_marked_day_ends_at_the_chronicles_midnight(game, ada):
    with on(2):
        configure(game, time_zone="America/Denver")
    with on(6, 3):
        award(game, 1, ada)
    mark_checked(game.auditor, [ada], january(5))
    assert new_in_journal(game) == []


def test_something_entered_after_the_mark_is_new_even_on_the_marked_day(game, ada):
    with on(5, 10):
        award(game, 1, ada)
        mark_checked(game.auditor, [ada], january(5))
        same_moment = award(game, 2, ada, reason="Backdated", earned_on=january(2))
    assert new_in_journal(game) == [same_moment]
    assert progress(game) == {"Ada": (1, 0, 0)}


def test_something_entered_while_her_page_was_open_stays_new(game, ada):
    client, url = game.client(game.auditor), game.url("check", ada.pk)
    form = form_on(client.get(url))
    unseen = award(game, 2, ada)
    client.post(url, form)
    assert standing_marks(ada.chronicle_id).count() == 1
    assert new_in_journal(game) == [unseen]


def test_a_mark_hides_only_that_characters_lines_of_a_shared_entry(game, ada):
    bea = game.character("Bea")
    reversal = undo(game, award(game, 1, ada, bea))
    mark_checked(game.auditor, [ada], reversal.at.date())
    assert new_in_journal(game, character="Ada") == []
    assert listed(game, new=1, character="Ada") == {}
    assert list(listed(game, new=1)) == list(listed(game, character="Ada")) == [reversal]
    assert progress(game) == {"Bea": (3, 0, 1), "Ada": (0, 0, 0)}
    assert (list(progress(game, show="clear")), list(progress(game, show="never"))) == (
        ["Ada"],
        ["Bea"],
    )
    assert list(progress(game, q="be")) == ["Bea"]


def test_a_new_duplicate_of_a_checked_award_is_still_found(game, ada):
    with on(5):
        award(game, 3, ada)
        mark_checked(game.auditor, [ada], january(5))
    again = award(game, 3, ada)
    assert list(listed(game, "duplicate", new=1)) == [again]


def test_taking_back_a_moved_mark_restores_the_one_before_and_keeps_who_did_what(game, ada):
    colleague = game.member("colleague", Role.AUDITOR)
    (first,) = mark_checked(game.auditor, [ada], january(3), note="Adds up")
    (moved,) = mark_checked(colleague, [ada], january(9))
    with pytest.raises(Refusal, match="already been moved"):
        take_back(game.auditor, first)
    assert take_back(game.auditor, moved) == first
    page = words(game.client(game.narrator).get(game.url("check", ada.pk)))
    for text in ("Through 3 January 2020", "Adds up", "by Colleague", "Taken back by Auditor"):
        assert text in page
    assert take_back(game.auditor, first) is None
    assert (progress(game, show="never"), Mark.objects.count()) == ({"Ada": (1, 0, 0)}, 2)


def test_a_mark_is_not_game_state(game, ada):
    entries = Entry.objects.count()
    take_back(game.auditor, *mark_checked(game.auditor, [ada], january(3)))
    assert (Entry.objects.count(), game.differences()) == (entries, [])


def test_a_date_to_come_is_refused(game, ada):
    with on(5), pytest.raises(Refusal, match="still to come"):
        mark_checked(game.auditor, [ada], january(6))


def test_only_a_serving_auditor_marks(game, ada):
    remove(game.storyteller, game.auditor)
    for member in (game.storyteller, game.narrator, game.player, game.auditor):
        with pytest.raises(Refusal, match="Only an auditor"):
            mark_checked(member, [ada], january(3))


def test_an_auditor_checks_her_own_character_only_if_nobody_else_can_and_it_shows(game):
    own = game.character("Vesna", player=game.auditor)
    mark_checked(game.auditor, [own], january(3))
    assert "Own character" in words(game.client(game.storyteller).get(game.url("checked")))
    game.member("colleague", Role.AUDITOR)
    with pytest.raises(Refusal, match="another auditor must check her"):
        mark_checked(game.auditor, [own], january(4))


def test_several_are_marked_at_once_and_a_refusal_keeps_the_ticks(game, ada):
    bea, _ = game.character("Bea"), game.character("Cy")
    client, url = game.client(game.auditor), game.url("checked")
    form = {"characters": [ada.pk, bea.pk], "read_to": game.last_entry().pk, "note": "Fine"}
    refused = post(client, url, form | {"through": "8000-01-01"})
    assert refused.text.count(" checked></label>") == 2
    done = post(client, url, form | {"through": "2020-01-05"})
    assert said(done) == ["Checked through 5 January 2020: Ada and Bea."]
    assert list(progress(game, show="never")) == ["Cy"]
