"""A player doubts an award that she has spent, and a storyteller takes it back."""

import pytest

from tests.sheets.history.steps import award, buy, xp

pytestmark = pytest.mark.needs("chromium")


def test_a_queried_award_is_taken_back_as_a_debt_and_ruled_on(visit, game):
    ada = game.character(purse=30_00)
    award(game, 5, ada)
    buy(game, ada, 3, "Auspex")

    player = visit().sign_in(game.player)
    player.go("Sheet")
    player.follow("History")
    player.follow("On a date")
    player.sees("As she stands now", "Auspex")
    player.follow("Compare")
    player.sees("From her making")
    player.follow("Statement")
    player.follow("Awarded 5 XP")
    player.fill({"What looks wrong?": "I missed that game."})
    player.press("Send the query")

    teller = visit().sign_in(game.storyteller)
    teller.follow("Rule on Ada's query")
    teller.follow("Reverse…")
    teller.sees("Reverse the chain", "Auspex", "Leave an XP debt")
    teller.fill({"Reason": "She was away"})
    teller.press("Reverse it and leave the debt")
    teller.follow("Reply or rule")
    teller.fill({"Your words": "Keep the dot, and owe the rest."})
    teller.press("Rule and close")

    player.open(player.page.url)
    player.sees("Keep the dot, and owe the rest.", "Ada owes 3 XP")
    player.follow("See the reversal")
    player.sees("She was away", "Override")
    assert xp(ada) == (0, -3)
