"""A chapter is begun, played, settled and closed, and then the whole story is."""

import pytest

from tests.support.game import Game

pytestmark = pytest.mark.needs("chromium")


def test_a_chapter_is_played_settled_and_closed(visit):
    game = Game("karmic", book="karmic")
    game.character("Ada")
    game.character("Bea", player=game.member("second"))

    storyteller = visit(laptop=True).sign_in(game.storyteller)
    storyteller.go("Game", "Karma")
    storyteller.follow("Begin the first chapter")
    storyteller.fill({"Title": "Low Water"})
    storyteller.press("Begin the chapter")

    ada = visit().sign_in(game.player)
    ada.go("Karma")
    ada.fill({"What she gained": "A stolen car"})
    ada.press("Note it")
    ada.follow("Nominate")
    ada.fill({"For the player of": "Bea", "What she did": "Held the door"})
    ada.press("Give her the token")
    ada.sees("From Ada to Bea")
    ada.follow("A stolen car")
    for label, text in {"Kind": "Finance", "Rating": "2", "What it is": "A car"}.items():
        ada.field(label).first.fill(text)
    ada.press("Propose it")

    storyteller.follow("End its story")
    storyteller.press("End its story")
    storyteller.follow("Settle")
    storyteller.page.get_by_text("And something else").first.click()
    storyteller.field("Sort").nth(1).select_option("Hidden Obligation")
    storyteller.field("Kind").nth(1).fill("Enemy")
    storyteller.field("Rating").nth(1).fill("1")
    storyteller.press("Settle it")
    storyteller.follow("Close…")
    storyteller.press("Close the chapter")
    storyteller.follow("Close the chronicle's story")
    storyteller.sees("Enemy 1")
    storyteller.press("Reveal all and close the story")

    ada.go("Karma")
    ada.sees("The story is closed")
    ada.follow("Chapter 1: Low Water")
    ada.sees("Resource: Finance 2 (A car)", "Obligation: Enemy 1")
    assert not game.differences()
