from sheets.notes.services import add_note
from tests.support.filling import fill, words
from tests.support.game import post


def test_a_note_shows_on_the_sheet_to_those_who_may_read_it_and_is_not_journaled(game):
    ada, client = game.character(), game.client(game.narrator)
    last, url = game.last_entry(), game.url("notes", ada.pk)
    fill(client, url, text="Owes a boon")
    fill(client, url, text="Is a spy", plot_secret="on")
    reads = {"storyteller": [True, True], "auditor": [True, False], "player": [False, False]}
    for who, wanted in reads.items():
        sheet = words(game.client(getattr(game, who)).get(game.url("sheet", ada.pk)))
        assert ["Owes a boon" in sheet, "Is a spy" in sheet] == wanted, who
    assert game.last_entry() == last


def test_a_narrator_cannot_delete_another_authors_note(game):
    ada = game.character()
    url = game.url("delete_note", ada.pk, add_note(game.storyteller, ada, "A ruling").pk)
    assert "Only its author" in words(post(game.client(game.narrator), url, follow=True))
    assert ada.notes.exists()


def test_deleting_a_note_twice_says_that_it_is_gone(game):
    ada, client = game.character(), game.client(game.storyteller)
    url = game.url("delete_note", ada.pk, add_note(game.narrator, ada, "A hook").pk)
    post(client, url)
    assert not ada.notes.exists()
    assert "That note is already gone." in words(post(client, url, follow=True))
