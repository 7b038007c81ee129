"""A storyteller changes a cost, and a player reads it."""

import pytest

pytestmark = pytest.mark.needs("chromium")


def open_the_rules(visitor):
    visitor.click(visitor.page.get_by_role("link", name="More"))
    visitor.follow("The rules")


def test_a_changed_rule_and_a_written_one_reach_the_player(visit, game):
    teller = visit().sign_in(game.storyteller)
    open_the_rules(teller)
    teller.follow("The Rounds")
    teller.follow("Change The Rounds")
    teller.fill({"XP for a fief": "lots", "Reason": "Fiefs came too cheap"})
    teller.press("Save the rule")
    teller.sees("It should be a whole number")
    teller.fill({"XP for a fief": "8"})
    teller.press("Save the rule")
    teller.sees("House rule", "Usually: 5")
    teller.follow("The rules")
    teller.follow("Write one")
    teller.fill({"Title": "Manners", "Text": "# At the door\nBe **kind**."})
    teller.press("Save the rule")

    player = visit().sign_in(game.player)
    open_the_rules(player)
    player.sees("The Rounds › XP for a fief")
    player.follow("Manners")
    player.sees("At the door", "Be kind.")
    player.follow("The rules")
    player.follow("Generations")
    player.sees("Blood a turn")
