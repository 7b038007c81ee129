"""A player's query on an entry."""

import pytest

from chronicle.journal.reversal import reverse
from chronicle.models import Notice, Role
from chronicle.refusal import Refusal
from sheets.queries.joins import waiting_for
from sheets.queries.models import Move
from sheets.queries.services import answer, ask
from tests.sheets.history.steps import award, buy
from tests.support.filling import fill, form_on, words
from tests.support.game import fresh


@pytest.fixture
def ada(game):
    return game.character()


@pytest.fixture
def query(game, ada):
    return ask(game.player, ada, award(game, 2, ada), "Was it not three?")


def heard(member):
    return Notice.objects.filter(member=member).latest("pk").text


def test_a_query_is_asked_answered_ruled_on_and_reopened(game, query):
    assert "Was it not three?" in heard(game.storyteller)
    assert [each.what for each in waiting_for(game.storyteller)] == ["Rule on Ada's query"]
    assert waiting_for(game.player) == waiting_for(game.narrator) == []
    answer(game.narrator, query, Move.REPLY, "Which game?")
    assert "Which game?" in heard(game.player)
    assert len(waiting_for(game.player)) == 1
    answer(game.player, query, Move.REPLY, "The last.")
    assert "The last." in heard(game.narrator)
    assert waiting_for(game.player) == []
    answer(game.storyteller, query, Move.RULE, "It was two.")
    assert "It was two." in heard(game.player)
    assert waiting_for(game.storyteller) == waiting_for(game.player) == []
    with pytest.raises(Refusal, match="Reopen it"):
        answer(game.player, query, Move.REPLY, "But")
    answer(game.player, query, Move.REOPEN, "I have my notes.")
    assert len(waiting_for(game.storyteller)) == 1
    page = game.client(game.auditor).get(game.url("entry", query.entry_id))
    assert "It was two." in words(page) and "Query open" in words(page)
    assert game.differences() == []


def test_she_may_withdraw_it_without_a_word(game, query):
    answer(game.player, query, Move.WITHDRAW, "")
    assert (fresh(query).stage, waiting_for(game.storyteller)) == ("withdrawn", [])


@pytest.mark.parametrize(
    ("who", "move"),
    [
        ("narrator", Move.RULE),
        ("player", Move.RULE),
        ("auditor", Move.REPLY),
        ("storyteller", Move.WITHDRAW),
    ],
)
def test_each_move_belongs_to_its_roles(game, query, who, move):
    with pytest.raises(Refusal, match="Only"):
        answer(getattr(game, who), query, move, "So there")


def test_an_entry_has_one_thread_for_her(game, ada, query):
    with pytest.raises(Refusal, match="already queried"):
        ask(game.player, ada, query.entry, "Again")


def test_she_cannot_query_what_she_cannot_see(game, ada):
    theirs = award(game, 2, game.character("Bea", player=game.member("other")))
    with pytest.raises(Refusal, match="not in Ada's history"):
        ask(game.player, ada, theirs, "Why?")
    page = game.client(game.player).get(game.url("her_entry", ada.pk, theirs.pk))
    assert page.status_code == 404


def test_on_an_entry_for_many_each_player_sees_only_her_own_thread_and_lines(game, ada):
    other = game.member("other")
    bea = game.character("Beatrix", player=other)
    shared = award(game, 2, ada, bea)
    theirs = ask(other, bea, shared, "A private doubt")
    client = game.client(game.player)
    for url in (game.url("her_entry", ada.pk, shared.pk), game.url("history", ada.pk)):
        page = words(client.get(url))
        assert page.count("XP earned") == 1
        assert not [word for word in ("Beatrix", "private doubt", "Query open") if word in page]
    assert client.get(game.url("query", theirs.pk)).status_code == 404


def test_a_thread_does_not_pass_to_her_next_player(game, ada, query):
    heir = game.member("heir")
    buy(game, ada, 0, "Auspex", player_id=heir.pk)
    for member in (heir, game.player):
        assert game.client(member).get(game.url("query", query.pk)).status_code == 404


def test_a_ruling_links_to_the_reversal_that_followed(game, ada, query):
    answer(game.storyteller, query, Move.RULE, "You are right.")
    mended = reverse(game.storyteller, query.entry, reason="Slip")
    client, link = game.client(game.player), game.url("her_entry", ada.pk, mended.pk)
    assert link in client.get(game.url("query", query.pk)).text
    assert client.get(link).status_code == 200


def test_a_ruling_is_not_undone_by_reversal(game, query):
    answer(game.storyteller, query, Move.RULE, "It stands.")
    with pytest.raises(Refusal, match="reopened"):
        reverse(game.storyteller, game.last_entry(), reason="Slip")


def test_a_storyteller_rules_on_her_own_query_only_when_alone_and_it_is_flagged(game):
    teller = game.storyteller
    own = game.character("Own", player=teller)
    first, second = (ask(teller, own, award(game, 1, own), "Right?") for _ in range(2))
    assert len(waiting_for(teller)) == 2
    answer(teller, first, Move.RULE, "It stands.")
    assert game.last_entry().own_character
    colleague = game.member("colleague", Role.STORYTELLER)
    assert waiting_for(teller) == []
    with pytest.raises(Refusal, match="another storyteller"):
        answer(teller, second, Move.RULE, "It stands.")
    answer(colleague, second, Move.RULE, "It stands.")
    assert not game.last_entry().own_character


def test_a_ruling_is_refused_if_more_was_said_meanwhile(game, query):
    client, url = game.client(game.storyteller), game.url("query", query.pk)
    stale = form_on(client.get(url)) | {"move": "rule", "text": "It stands."}
    answer(game.player, query, Move.REPLY, "One more thing")
    refused = client.post(url, stale)
    assert "More has been said" in words(refused) and fresh(query).is_open
    client.post(url, form_on(refused) | {"move": "rule"})
    assert not fresh(query).is_open


def test_the_audit_finds_what_was_queried(game, ada):
    award(game, 1, ada)
    night, _ = game.turn()
    fill(game.client(game.player), game.url("her_entry", ada.pk, night.pk), text="The rent?")
    page = game.client(game.auditor).get(game.url("audit"), {"marked": "queried"})
    assert [story.entry for story in page.context["stories"]] == [night]
