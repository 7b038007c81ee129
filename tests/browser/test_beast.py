"""A roll from the sheet, and a frenzy."""

import pytest

from tests.sheets.beast.steps import vampire
from tests.support.game import fresh

pytestmark = pytest.mark.needs("chromium")


def test_she_sees_her_odds_rolls_and_then_loses_her_temper(visit, game, faces):
    ada = vampire(game, traits={"Empathy": 2})
    player = visit().sign_in(game.player)
    player.open(game.url("roll", ada.pk))
    player.field("With").select_option("Empathy")
    player.sees("Roll 5 dice at difficulty 6")
    player.field("Willpower (5 left)").select_option("success")
    player.sees("100.0%")
    faces += [1, 1, 2, 3, 4]
    player.press("Roll 5 dice at difficulty 6")
    player.sees("1 success from Willpower", "Willpower (4 left)")

    player.follow("Beast")
    player.press("Taunts 4")
    player.field("Spend a Willpower for a sure success").check()
    player.sees("100.0%")
    player.field("Spend a Willpower for a sure success").uncheck()
    player.sees("1.9%")
    faces += [2, 2, 3]
    player.press("Roll 3 dice at difficulty 4")
    player.sees("Frenzy takes her")
    player.follow("Back to the Beast")
    player.press("Steer one turn for 1 Willpower")
    player.press("End Frenzy")
    assert (fresh(ada).willpower, game.differences()) == (3, [])


def test_she_soaks_with_armour_and_blood(visit, game, faces):
    ada = vampire(game, traits={"Stamina": 2, "Fortitude": 3})
    player = visit().sign_in(game.player)
    player.open(game.url("roll", ada.pk) + "?first=Stamina")
    player.field("Kind of roll").select_option("soak")
    player.sees("Roll 5 dice at difficulty 6")
    player.field("Armour or weapon dice").select_option("1")
    player.sees("Roll 6 dice at difficulty 6")
    player.field("Blood for Fortitude (10 left)").select_option("spend")
    player.sees("It costs 1 blood")
    faces += [1, 1, 6]
    player.press("Roll 3 dice at difficulty 6")
    player.sees("3 successes from Fortitude", "Blood for Fortitude (9 left)")
