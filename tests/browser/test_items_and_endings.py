"""A pistol is asked for, approved and inherited."""

import pytest
from playwright.sync_api import expect

from tests.sheets.items.steps import Shop, holds

pytestmark = pytest.mark.needs("chromium")
PISTOL = "Unregistered pistol"


def test_a_pistol_is_bought_by_request_and_left_to_an_heir(visit, game):
    Shop(game)
    ada = game.character(purse=400_00, traits={"Streetwise": 3})
    bea = game.character("Bea", player=game.member("other"))

    player = visit().sign_in(game.player)
    player.go("Sheet")
    player.follow("Items")
    player.follow("Buy something")
    player.follow(f"Buy {PISTOL}")
    player.fill({"Her account": "A man behind the depot"})
    player.press("Ask for it")
    player.sees("Waiting for a storyteller", "$300.00 if approved")

    teller = visit().sign_in(game.storyteller)
    teller.open(game.url("items", ada.pk))
    teller.follow("Answer")
    teller.sees("Through Streetwise 3", "A man behind the depot")
    teller.press("Approve")
    teller.sees("Bought for $300.00")

    teller.open(game.url("sheet", ada.pk))
    teller.follow("In or out of play")
    teller.follow("Retire or destroy her")
    teller.field("Destroyed").check()
    teller.sees(f"The storytellers hold “{PISTOL}”")
    teller.fill({"Heir": "Bea", "Reason": "The depot fire"})
    expect(teller.main.get_by_role("heading", name="Bea")).to_be_visible()
    teller.check()
    teller.press("Destroy Ada")
    teller.sees("The town does not know")
    assert holds(bea) == [PISTOL]
    teller.press("Announce it")

    heir = visit().sign_in(bea.player)
    heir.open(game.url("roster"))
    heir.sees("Gone from the town", "Destroyed")
    heir.field("Search characters").fill("Bea")
    expect(heir.page.locator("#departed")).to_be_hidden()
