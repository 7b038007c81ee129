"""A chapter's winner is called to its decision, and the story moves on."""

import pytest

from tests.support.campaign import enter_games
from tests.support.heritage import a_legacy, a_match, heritage_game

pytestmark = pytest.mark.needs("chromium")


def test_a_chapters_winner_makes_its_decision(visit):
    game = heritage_game()
    members = [game.member("ada"), game.member("bea")]
    legacy = a_legacy(members[0], "Old Blood")
    enter_games(legacy, a_match(*members), members, ["c-a-cardinals-ear"], [], [])

    ada = visit().sign_in(members[0])
    ada.follow("You won chapter 1 of Old Blood")
    ada.sees("The decision is yours", "The Plague Doctor joins the deck.")
    ada.page.get_by_role("radio", name="Send the old to sleep").check()
    ada.press("Decide")
    ada.sees("You kept the list, and have mislaid it.", "Fire and Type", "Three Popes")
