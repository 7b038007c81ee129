"""A week's feeding, and a botch that staff answer."""

import pytest

from downtime.models import Hunt
from tests.downtime.hunting.steps import hunter
from tests.support.game import fresh

pytestmark = pytest.mark.needs("chromium")


def test_she_feeds_from_her_herd_chooses_a_type_and_hunts(visit, game):
    game.town()
    traits = {"Strength": 3, "Brawl": 2, "Potence": 2, "Obfuscate": 1, "Herd": 1}
    ada = hunter(game, kind="", traits=traits)
    player = visit().sign_in(game.player)
    player.go("Sheet")
    player.click(player.main.get_by_role("link", name="Hunt", exact=True))

    player.press("Feed from her Herd")
    player.sees("4 of 10", "gives again on Monday 7 March 1994")
    player.follow("Alleycat")
    player.follow("The wilderness")
    player.sees("Hunt with 6 dice at difficulty 7")
    player.click(player.main.locator(".map .range .head"))
    player.sees("Hunt with 6 dice at difficulty 6")
    player.follow("Potence: −2 difficulty")
    player.press("Hunt with 6 dice at difficulty 4")

    made = Hunt.objects.get()
    player.sees(made.outcome, "again on")
    assert (made.ground, fresh(ada).predator_type) == ("Old Town", "Alleycat")
    assert (fresh(ada).blood, game.differences()) == (3 + made.take, [])


def test_staff_enter_a_botch_close_it_and_grant_another_hunt(visit, game):
    hunter(game)
    teller = visit().sign_in(game.storyteller)
    teller.go("Downtime", "Hunt")
    teller.fill({"See it as a character": "Ada"})
    teller.press("Look")
    teller.click(teller.main.get_by_text("Enter real dice"))
    teller.fill({"The faces rolled": "1 2 3 4 5"})
    teller.press("Record the hunt")
    teller.sees("Botch", "try again on Wednesday 2 March 1994")

    teller.follow("Grant another hunt")
    teller.fill({"Reason": "The night is young"})
    teller.press("Grant another hunt")
    # A botch does not spend the week's own hunt.
    teller.sees("She has 2 hunts left")

    teller.go("Queue")
    teller.follow("Say what came of Ada's botched hunt")
    teller.fill({"What came of it": "The deputy saw her."})
    teller.press("Close the complication")
    teller.sees("The deputy saw her.")
