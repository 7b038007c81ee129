"""An elder of Heritage enters the chronicle, and a player finds her own line."""

import pytest

from tests.heritage.lineage.steps import a_past_match, elevate

pytestmark = pytest.mark.needs("chromium")


def test_an_elder_is_brought_in_and_becomes_a_players_sire(visit, game):
    elevate(a_past_match(game), "Dragomir", "border-voivode", under=["athonite-abbot"])
    ada = game.character(clan="Ventrue", sire="Dragomir")

    teller = visit(laptop=True, theme="light").sign_in(game.storyteller)
    teller.open(game.url("more"))
    teller.follow("The Book of Lineage")
    teller.follow("Bring her in")
    teller.sees("Generation 8")
    teller.press("Bring her into play")
    teller.is_at("Dragomir")
    teller.follow("Lineage")
    teller.follow("Is Ada the childe of Dragomir?")
    teller.press("Write it in the book")
    teller.sees("A childe of Dragomir is of generation 9")
    teller.field("Override the rules").check()
    teller.fill({"Reason": "The blood ran thin"})
    teller.press("Write it in the book")
    teller.sees("Unrevealed", "Sire kept private")

    player = visit().sign_in(game.player)
    player.open(game.url("sheet", ada.pk))
    player.follow("Lineage")
    player.sees("Your line", "The Ventrue", "Athonite Abbot", "Dragomir", "Ada")
    assert "In the chronicle" not in player.main.inner_text()
