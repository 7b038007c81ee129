"""A break-in from the card to its settlement, and a month's nights out in one sitting."""

import pytest

from chronicle.house_rules.services import change_rule
from tests.sheets.beast.steps import vampire
from tests.support.game import fresh, site_plan

pytestmark = pytest.mark.needs("chromium")


def open_the_club(visitor):
    visitor.go("Downtime", "The Rounds")
    visitor.field("Search the town").fill("Club")
    visitor.press("Search")
    visitor.click(visitor.main.get_by_role("table").get_by_role("link", name="Club"))


def test_she_steals_and_a_storyteller_settles_it_from_the_queue(visit, game):
    ada = vampire(game)
    game.town(site_plan("Club"))
    player = visit().sign_in(game.player)
    open_the_club(player)
    player.follow("Steal from here")
    player.sees("If she fails, her Humanity falls to 6")
    player.fill({"What she is after": "The members' book"})
    player.press("Break in, and note the sin")
    player.sees("A sin at 7", "Waits for Session's End", "has yet to settle it")

    teller = visit(laptop=True).sign_in(game.storyteller)
    teller.go("Queue")
    teller.follow("Settle Ada's theft at Club")
    teller.fill({"What came of it": "Under the bar", "Money": "64", "Item card": "A green book"})
    teller.press("Settle it")

    player.go("Downtime", "The Rounds")
    player.follow("Her thefts")
    player.follow("Open")
    player.sees("Under the bar", "+$64.00", "A green book")
    assert (fresh(ada).purse, game.differences()) == (64_00, [])


def test_she_uses_her_nights_out_and_is_granted_another(visit, live_game, faces):
    game = live_game
    change_rule(game.storyteller, ("rounds", "nights_out"), 2, reason="A short month")
    game.character(traits={("social", "Charming"): 7, "Etiquette": 2})
    game.town(site_plan("Club", ability="Etiquette"))
    faces += [7, 2, 2, 2, 2] * 2
    player = visit().sign_in(game.player)
    open_the_club(player)
    player.sees("2 of 2 left")
    player.press("Roll 5 dice at difficulty 6")
    player.sees("Roll 4 dice at difficulty 7", "1 of 2 left", "5 at 6")
    player.press("Begin night out 2 of 2")
    player.press("Roll 5 dice at difficulty 6")
    player.sees("0 of 2 left", "2 again on 1 April 1994")

    teller = visit(laptop=True).sign_in(game.storyteller)
    teller.go("Downtime", "The Rounds")
    teller.field("See it as a character").fill("Ada")
    teller.press("Look")
    teller.follow("Grant another")
    teller.fill({"Reason": "She missed the game"})
    teller.press("Grant it")

    player.go("Downtime", "The Rounds")
    player.press("Begin night out 3 of 3")
    player.sees("Night out 3 has begun")
    assert game.differences() == []
