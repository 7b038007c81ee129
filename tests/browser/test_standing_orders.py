"""A player sets her orders, the night follows them, and staff see it on the map."""

import pytest

from tests.downtime.steps import drain

pytestmark = pytest.mark.needs("chromium")


def test_a_player_sets_her_orders_and_wakes_to_find_that_she_has_fed(visit, game):
    fief = game.town()[0].fief
    drain(game, game.character(predator_type="Alleycat", traits={"Strength": 3, "Brawl": 2}), to=7)

    player = visit().sign_in(game.player)
    player.go("Downtime", "Hunt")
    player.sees("No ground has been picked for her")
    player.follow("Change her orders")
    player.fill({"Blood level": "6"})
    player.field("Ground").select_option(str(fief.pk))
    player.press("Save her orders")
    player.sees("6 blood or less", "then hunts Old Town")

    game.turn(dice=lambda count: [9] * count)
    player.go("Downtime", "Nights")
    player.sees("Hunted Old Town: 5 successes, 4 blood")
    player.follow("See the working")
    player.sees("Old Town", "Brawl")

    narrator = visit().sign_in(game.narrator)
    narrator.go("Downtime", "Hunt")
    narrator.follow("Hunting pressure")
    narrator.follow("Old Town")
    narrator.sees("Who hunted Old Town", "Ada", "on standing orders")
