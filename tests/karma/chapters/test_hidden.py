import re

import pytest

from chronicle.models import Entry, Notice, Role
from chronicle.refusal import Refusal
from desk.plots.shutting import shut_out
from karma.chapters.gains import settle
from karma.chapters.hiding import hide, reveal, strike
from karma.chapters.reading import hidden_for
from karma.chapters.rules import Sort
from karma.chapters.services import begin_chapter, close_story, reopen_story
from sheets.characters.reading import traits_of
from sheets.models import State
from sheets.states.services import set_state
from tests.guards.house import undone
from tests.karma.chapters.steps import CASH, ENEMY
from tests.support.filling import words
from tests.support.game import fresh, post

KEY = ("obligations", "Enemy (Zqhale)")


def pages(troupe, member):
    """Whatever she can read about Ada, less the forms' keys."""
    game, ada = troupe.game, troupe.ada.pk
    urls = [game.url(name) for name in ("home", "karma", "inbox", "audit")]
    urls += [game.url(name, ada) for name in ("sheet", "history", "standing")]
    urls += [game.url("chapter", troupe.chapter.pk), game.url("search") + "?q=Enemy"]
    urls += [game.url("past_sheet", ada) + "?on=1994-03-01&calendar=game"]
    client = game.client(member)
    return {url: re.sub(r'value="\w{32,64}"', "", client.get(url).text) for url in urls}


@pytest.mark.parametrize("role", ["player", "narrator", "auditor"])
def test_hiding_one_changes_not_a_letter_that_anyone_but_a_storyteller_reads(troupe, role):
    member = getattr(troupe.game, role)
    pages(troupe, member)
    before, entries = pages(troupe, member), Entry.objects.count()
    hide(troupe.storyteller, troupe.ada, ENEMY, note="He saw her")
    strike(troupe.storyteller, hide(troupe.storyteller, troupe.ada, ENEMY._replace(kind="Debt")))
    assert pages(troupe, member) == before
    assert Entry.objects.count() == entries
    assert not hidden_for(member)


@pytest.mark.parametrize("shown", [[], [CASH]])
def test_a_gain_is_settled_in_the_same_words_with_one_as_without(troupe, shown):
    gain = troupe.note()
    troupe.end()

    def traces(things):
        with undone():
            settle(troupe.storyteller, gain, things)
            entry = troupe.game.last_entry()
            lines = entry.lines.order_by("pk").values_list("label", "before", "after", "audience")
            told = Notice.objects.order_by("pk").values_list("member", "text")
            found = entry.title, entry.reason, entry.detail, list(lines), list(told)
            return found, hidden_for(troupe.storyteller).count()

    plain, _ = traces(shown)
    assert traces([*shown, ENEMY._replace(sort=Sort.HIDDEN)]) == (plain, 1)


def test_she_sees_it_from_the_reveal_on_but_never_the_storytellers_note(troupe):
    hidden = hide(troupe.storyteller, troupe.ada, ENEMY, note="Zqnote")
    troupe.game.turn()
    reveal(troupe.storyteller, hidden)
    seen = pages(troupe, troupe.ada.player)
    having = {url for url, text in seen.items() if "Zqhale" in text}
    url, ada = troupe.game.url, troupe.ada.pk
    assert {url("sheet", ada), url("history", ada), url("inbox"), url("karma")} <= having
    past = seen[url("past_sheet", ada) + "?on=1994-03-01&calendar=game"]
    assert "Charisma" in past and "Zqhale" not in past
    assert not [text for text in seen.values() if "Zqnote" in text]
    with pytest.raises(Refusal, match="already been revealed"):
        reveal(troupe.storyteller, hidden)

    troupe.reverse()
    assert list(hidden_for(troupe.storyteller)) == [hidden] and KEY not in traits_of(troupe.ada)
    assert not troupe.game.differences()


def test_every_storyteller_sees_it_unless_shut_out_or_in_a_players_view(troupe):
    game, colleague = troupe.game, troupe.game.member("colleague", Role.STORYTELLER)
    hidden = hide(troupe.storyteller, troupe.ada, ENEMY)
    client = game.client(colleague)
    assert "Enemy 2 (Zqhale)" in words(client.get(game.url("hidden_obligations")))
    shut_out(troupe.storyteller, colleague, troupe.ada)
    assert "Zqhale" not in client.get(game.url("hidden_obligations")).text
    assert client.get(game.url("hidden_obligation", hidden.pk)).status_code == 404
    with pytest.raises(Refusal, match="not yours"):
        hide(fresh(colleague), troupe.ada, ENEMY)
    troupe.storyteller.view_as_player()
    assert not hidden_for(troupe.storyteller)


def test_a_storyteller_reads_her_own_characters_only_by_asking_and_cannot_strike_it(troupe):
    game, colleague = troupe.game, troupe.game.member("colleague", Role.STORYTELLER)
    hidden = hide(troupe.storyteller, game.character("Cy", player=colleague), ENEMY)
    client, url = game.client(colleague), game.url("hidden_obligations")
    assert "Zqhale" not in client.get(url).text + client.get(game.url("close_story")).text
    assert "Zqhale" in client.get(url, {"own": 1}).text
    with pytest.raises(Refusal, match="storyteller"):
        strike(colleague, hidden)


def test_closing_the_story_reveals_all_and_no_chapter_begins_until_it_is_reopened(troupe):
    game, storyteller = troupe.game, troupe.storyteller
    for character in (troupe.ada, troupe.bea):
        hide(storyteller, character, ENEMY)
    set_state(storyteller, troupe.bea, State.DESTROYED, seen="in_play", reason="The sun")
    assert KEY not in traits_of(troupe.bea)
    with pytest.raises(Refusal, match="not closed yet"):
        close_story(storyteller)
    troupe.close()
    assert game.client(storyteller).get(game.url("close_story")).text.count("Zqhale") == 2

    close_story(storyteller)
    assert [traits_of(each)[KEY] for each in (troupe.ada, troupe.bea)] == [2, 2]
    for act in (lambda: begin_chapter(storyteller), lambda: hide(storyteller, troupe.ada, CASH)):
        with pytest.raises(Refusal, match="story is closed"):
            act()
    reopen_story(storyteller)
    reopened = game.last_entry()
    assert begin_chapter(storyteller).number == 2
    with pytest.raises(Refusal, match="something in it unfinished"):
        troupe.reverse(reopened)
    assert not game.differences()


def test_storytellers_can_trace_who_hid_one_and_who_struck_it_out(troupe):
    game, colleague = troupe.game, troupe.game.member("colleague", Role.STORYTELLER)
    struck = hide(troupe.storyteller, troupe.ada, ENEMY)
    reveal(colleague, hide(colleague, troupe.bea, ENEMY._replace(detail="Zqknown")))
    hide(colleague, troupe.bea, ENEMY._replace(detail="Zqstill"))
    page, index = game.url("hidden_obligation", struck.pk), game.url("hidden_obligations")
    post(game.client(colleague), page, {"do": "strike", "reason": "He left town"})

    client = game.client(troupe.storyteller)
    past, day = words(client.get(index, {"past": 1})), r"\d+ \w+ \d{4}"
    assert re.search(
        f"hidden by {troupe.storyteller}, {day} · struck out by {colleague}, {day}", past
    )
    assert "Zqknown" in past and "Zqstill" not in past
    assert "Zqhale" not in client.get(index).text
    assert re.search(rf"struck it out on {day}, \d\d:\d\d\. He left town", words(client.get(page)))
    shut_out(troupe.storyteller, colleague, troupe.ada)
    assert "Zqhale" not in game.client(colleague).get(index, {"past": 1}).text


def test_a_storyteller_who_is_shut_out_closes_the_story_without_learning_of_it(troupe):
    game, colleague = troupe.game, troupe.game.member("colleague", Role.STORYTELLER)
    hide(troupe.storyteller, troupe.ada, ENEMY)
    troupe.close()
    shut_out(troupe.storyteller, colleague, troupe.ada)
    client = game.client(colleague)
    assert "Zqhale" not in post(client, game.url("close_story"), {}, follow=True).text
    assert traits_of(troupe.ada)[KEY] == 2
    assert "Zqhale" not in client.get(game.url("entry", game.last_entry().pk)).text
