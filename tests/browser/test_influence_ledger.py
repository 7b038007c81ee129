"""A seat changes hands: earned, ceded to an heir, paid for and lost."""

import pytest

from tests.salon.ledger.steps import holder, level

pytestmark = pytest.mark.needs("chromium")


def test_she_cedes_to_an_heir_who_pays_and_staff_move_the_others(visit, game):
    ada = holder(game, "Ada", player=game.player, acknowledged=True, Street=5)
    bea = holder(game, "Bea", player=game.member("heir"), acknowledged=True, Street=4)

    player = visit().sign_in(game.player)
    player.go("Salon", "Influence")
    player.sees("Ada (you)", "Bea")
    player.follow("Cede Street")
    player.sees("She would fall to")
    player.fill({"In favour of": "Bea"})
    player.press("Cede it")
    player.sees("keeps her seat until Bea accepts")

    heir = visit().sign_in(bea.player)
    heir.follow("Ada offers to cede Street 5")
    heir.press("Accept")
    heir.press("Ask for it at 12 XP")

    teller = visit(laptop=True, theme="light").sign_in(game.storyteller)
    teller.go("Queue")
    teller.press("All")
    teller.press("Approve ticked")
    teller.go("Salon", "Influence")
    teller.follow("Street")
    teller.sees("Bea paid for 5", "Ada ceded 5 and fell to 4")
    teller.fill({"Character": "Ada"})
    teller.press("Preview")
    teller.sees("Street 5 is full")
    teller.fill({"How she earned it": "They rule it together."})
    teller.field("Override the rules").check()
    teller.press("Record it")
    teller.sees("Level 5 is overfilled")
    teller.follow("Lower Bea")
    teller.fill({"How she lost it": "They did not."})
    teller.press("Take the level")
    assert (level(ada, "Street"), level(bea, "Street")) == ((4, 1), (4, 0))
