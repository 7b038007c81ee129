import pytest

from chronicle.announcements.reading import recent
from chronicle.announcements.services import announce, withdraw
from chronicle.members.services import remove
from chronicle.models import Notice
from chronicle.refusal import Refusal
from tests.support.filling import fill, words
from tests.support.game import Game


def test_it_reaches_every_current_member_and_nobody_else(game):
    other = Game("other")
    remove(game.storyteller, game.auditor)
    made = announce(game.storyteller, "Doors at\r\nseven.", game.url("rules"))
    told = {each.member: (each.text, each.url, each.read) for each in Notice.objects.all()}
    unread = ("Doors at seven.", game.url("rules"), False)
    assert told == {
        game.player: unread,
        game.narrator: unread,
        game.storyteller: (*unread[:2], True),
    }
    assert list(recent(made.chronicle_id)) == [made]
    assert not recent(other.storyteller.chronicle_id)


def test_a_long_one_is_cut_in_the_inbox_and_leads_to_the_whole(game):
    announce(game.storyteller, "word " * 200 + "end", game.url("rules"))
    notice = game.player.notices.get()
    assert notice.text.endswith("…")
    assert "word end" in words(game.client(game.player).get(notice.url))


def test_the_limit_counts_a_lines_end_once(game):
    page = fill(
        game.client(game.storyteller), game.url("announcements"), text="a\r\n" * 2999 + "aa"
    )
    assert "Announced." in words(page)


def test_what_cannot_be_announced_is_refused(game):
    for url in ("//example.org", "https://example.org", "/\\example.org", "/a b", "/a>"):
        with pytest.raises(Refusal, match="page of this site"):
            announce(game.storyteller, "Hello", url)
    for who, text, why in (
        (game.storyteller, " \n", "needs some words"),
        (game.storyteller, "a" * 6001, "this has 6,001"),
        (game.narrator, "Hello", "Only a storyteller"),
    ):
        with pytest.raises(Refusal, match=why):
            announce(who, text)
    assert not Notice.objects.exists()


def test_withdrawing_takes_it_from_the_page_and_the_inboxes(game):
    kept, mistake = (announce(game.storyteller, text) for text in ("Kept", "Mistake"))
    withdraw(game.storyteller, mistake)
    assert list(recent(kept.chronicle_id)) == [kept]
    assert [each.text for each in game.player.notices.all()] == ["Kept"]
    with pytest.raises(Refusal, match="already"):
        withdraw(game.storyteller, mistake)
