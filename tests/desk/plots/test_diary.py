import pytest

from chronicle.models import Notice
from desk.plots import diary
from desk.plots.models import DiaryEntry
from desk.plots.reading import diary_for
from sheets.models import Character
from tests.support.filling import fill, form_on, words
from tests.support.game import fresh, post


@pytest.fixture
def entry(game):
    return diary.write(game.player, game.character(known_as="The Widow"), "I trust nobody.")


def test_staff_read_an_entry_only_while_it_is_shared(game, entry):
    url, author = entry.url_for(game.player), game.client(game.player)
    staff = (game.storyteller, game.narrator, game.auditor)
    assert not any(diary_for(each) for each in staff)
    fill(author, url, shared="on")
    assert all(list(diary_for(each)) == [entry] for each in staff)
    told = Notice.objects.get(member=game.narrator, url=url)
    assert "trust" not in told.text and not fresh(entry).edited_at
    teller = game.client(game.storyteller)
    assert "I trust nobody." in words(teller.get(url))
    assert post(teller, url, {"do": "delete"}).status_code == 403
    fill(author, url, shared="")
    assert teller.get(url).status_code == 404 and not Notice.objects.filter(url=url).exists()


def test_a_diary_stays_with_its_author_when_the_character_changes_hands(game, entry):
    heir = game.member("heir")
    Character.objects.filter(pk=entry.character_id).update(player=heir, name="Renamed")
    tab = game.url("her_secrets", entry.character_id)
    assert not diary_for(heir) and "I trust" not in words(game.client(heir).get(tab))
    kept = words(game.client(game.player).get(game.url("diary")))
    assert "I trust nobody." in kept and "The Widow" in kept and "Renamed" not in kept


def test_she_edits_and_deletes_her_own(game, entry):
    client, url = game.client(game.player), entry.url_for(game.player)
    assert "edited" in words(fill(client, url, text="I trust Bea."))
    assert fresh(entry).text == "I trust Bea."
    post(client, url, {"do": "delete"})
    assert not DiaryEntry.objects.exists()


def test_an_entry_that_is_too_long_comes_back_whole(game, entry):
    long = "word " * 5000 + "end"
    page = fill(game.client(game.player), game.url("her_secrets", entry.character_id), text=long)
    assert "at most 20000" in words(page) and form_on(page)["text"] == [long]


def test_an_old_form_does_not_share_again_what_she_has_since_made_private(game, entry):
    client, url = game.client(game.player), entry.url_for(game.player)
    fill(client, url, shared="on")
    old = form_on(client.get(url))
    fill(client, url, shared="")
    assert "was changed while you were writing" in words(client.post(url, old))
    assert not fresh(entry).shared
