"""A period runs its course, and a player's rumour goes round."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from chronicle import clock
from tests.downtime.steps import configure

pytestmark = pytest.mark.needs("chromium")


def test_a_period_is_opened_closed_and_released_with_the_rumour_held_for_it(visit, game):
    game.character()
    configure(game, time_zone="Asia/Tokyo")
    day = clock.now().date() + timedelta(days=5)

    teller = visit(laptop=True).sign_in(game.storyteller)
    teller.go("Downtime", "Actions")
    teller.follow("Open a period")
    teller.fill({"Name": "After the ball", "Deadline": f"{day}T21:00"})
    teller.press("Open it")
    # Her browser is in UTC, and this page came by a swap.
    teller.sees("After the ball", "at 12:00 UTC")
    teller.go("Salon", "Rumours")
    teller.follow("Write a rumour")
    teller.fill({"What is said": "The well is dry"})
    teller.field("Everyone").check()
    teller.sees("1 will hear it")
    teller.press("Hold it until “After the ball” is released")

    player = visit().sign_in(game.player)
    player.go("Downtime", "Actions")
    player.sees("After the ball", "at 12:00 UTC", "Influence actions")
    player.go("Salon", "Rumours")
    player.sees("Not a whisper yet")

    teller.go("Downtime", "Actions")
    teller.follow("Close it early")
    teller.press("Close it now")
    teller.sees("Ready for release", "The well is dry", "To 1: Ada")
    teller.press("Release it")
    teller.sees("No period is open", "After the ball")

    player.go("Home")
    player.follow("A rumour has reached Ada")
    player.sees("The well is dry")


def test_a_proposed_rumour_is_reworded_aimed_and_heard_only_by_those_previewed(visit, game):
    game.character(clan="Brujah")
    bea = game.character("Bea", clan="Ventrue", player=game.member("other"))
    game.character("Cy", player=None)

    player = visit().sign_in(game.player)
    player.go("Salon", "Rumours")
    player.follow("Propose a rumour")
    player.fill({"What is said": "The Prince is a fraud"})
    player.press("Propose it")
    player.sees("Waiting")

    teller = visit().sign_in(game.storyteller)
    teller.follow("Ada proposes a rumour")
    teller.fill({"What is said": "The Prince forged her line", "The truth of it": "She did"})
    teller.click(teller.main.get_by_text("By clan"))
    teller.field("Ventrue").check()
    teller.sees("1 will hear it")
    teller.click(teller.main.get_by_text("By name"))
    teller.field("Find a name").fill("cy")
    teller.main.get_by_role("checkbox", name="Cy").check()
    teller.sees("2 will hear it", "To: Ventrue; Cy")
    teller.check()
    teller.press("Send it now")
    teller.sees("Heard by 2")

    hearer = visit().sign_in(bea.player)
    hearer.go("Salon", "Rumours")
    hearer.sees("The Prince forged her line")
    hearer.field("Search rumours").fill("fraud")
    hearer.sees("Nothing like that")

    player.go("Salon", "Rumours")
    player.sees("Taken up", "Not a whisper yet")
    expect(player.main).not_to_contain_text("forged")
