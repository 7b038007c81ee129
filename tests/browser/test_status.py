"""A newcomer is Acknowledged and honoured, and an elder takes it from her again."""

import pytest

from tests.salon.status.steps import agrees, house_rule, kindred, permanent

pytestmark = pytest.mark.needs("chromium")


def test_status_is_given_lent_and_stripped_with_its_story_kept(visit, live_game):
    game = live_game
    house_rule(game, confirm_first="stripping")
    ada = kindred(game, "Ada", 4)
    bea = kindred(game, "Bea", acknowledged=False, player=game.member("bo"))
    kindred(game, "Augusta", 5, player=None)

    staff = visit().sign_in(game.storyteller)
    staff.go("Characters")
    staff.follow("Bea")
    staff.follow("Status")
    staff.follow("Acknowledge her")
    staff.fill({"By whom": "Augusta", "By what right": "Prince", "Reason": "Presented"})
    staff.press("Acknowledge")
    staff.follow("Grant")
    staff.fill({"Trait": "Famous", "By whom": "Augusta", "Reason": "For the aria"})
    staff.press("Grant it")
    staff.sees("2 permanent Status", "Granted by Augusta", "For the aria")

    player = visit().sign_in(game.player)
    player.go("Sheet")
    player.follow("Status")
    player.press("Spend 1")
    player.follow("Lend Status")
    player.fill({"To whom": "Bea"})
    player.press("See the price")
    player.fill({"Why": "So that she is heard"})
    player.press("Lend it")
    player.press("Recall Just")
    player.follow("Strip a lesser")
    player.fill({"Whom": "Bea"})
    player.press("See the price")
    player.sees("The price")
    player.fill({"Why": "She sang it flat"})
    player.press("Ask to strip it")
    player.sees("Waiting for a storyteller")

    staff.go("Queue")
    staff.follow("Ada would use a power")
    staff.press("Confirm")

    player.go("Characters")
    player.follow("Bea")
    player.follow("Her Status, and who gave it")
    player.sees("What she has lost", "Stripped by Ada", "She sang it flat")
    assert (permanent(ada), permanent(bea)) == (3, 1) and agrees(game)
