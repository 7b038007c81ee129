"""A player reads how to play Heritage, on her phone."""

import pytest

pytestmark = pytest.mark.needs("chromium")


def test_a_player_reads_how_to_play_and_goes_on_to_the_settings(visit, game):
    ada = visit().sign_in(game.player)
    ada.open(game.url("heritage"))
    ada.follow("How to play")
    ada.sees("Your turn", "The War of the Princes", "One card, before and after")
    ada.follow("See the settings")
    ada.sees("Childer to a sire")
