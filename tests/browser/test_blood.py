"""A hard night, from the Blood and People tabs."""

import pytest

from tests.support.game import fresh

pytestmark = pytest.mark.needs("chromium")


def test_she_is_hurt_heals_feeds_and_takes_a_retainer(visit, game):
    ada = game.character(traits={"Strength": 1, "Humanity": 5, "Retainers": 1})
    player = visit().sign_in(game.player)
    player.go("Sheet")

    def tab(name):
        player.click(player.main.get_by_role("link", name=name, exact=True))

    tab("Blood")
    player.follow("Take damage")
    player.press("Take the damage")
    player.press("Heal 1 lethal 1 blood")
    player.press("Raise Strength 1 blood")
    player.press("Take on the blush 3 blood")
    player.sees("5 of 10", "Unhurt", "Strength 2")
    player.press("End the scene")
    player.follow("Drink")
    player.press("Drink")
    player.sees("7 of 10", "Strength 1")

    tab("People")
    player.follow("Add to her Retainers")
    player.fill({"Name": "Walt", "Where she met them": "The depot"})
    player.fill({"What they get from it": "Youth", "What would make them stop answering": "Fear"})
    player.page.get_by_label("Vitae").check()
    player.press("Save")
    player.sees("Walt", "through 1 April 1994")
    assert (fresh(ada).blood, game.differences()) == (6, [])
