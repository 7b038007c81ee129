"""A new storyteller works through her first steps, then finds out why the night has not turned."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from chronicle import clock
from chronicle.calendar.services import open_hold
from desk.tasks import settle_due
from tests.support.game import Game

pytestmark = pytest.mark.needs("chromium")


def test_a_storyteller_follows_her_first_steps_and_frees_a_stuck_night(visit):
    with clock.stopped_at(clock.now() - timedelta(days=2)):
        game = Game(automatic=True)
        open_hold(game.narrator, "The siege of the depot")
    teller = visit().sign_in(game.storyteller)
    more = teller.page.get_by_role("link", name="More", exact=True)

    teller.sees("6 of 7 left", "Players have joined")
    teller.press("Keep it: Choose the pace of nights")
    teller.sees("5 of 7 left")
    teller.follow("Lay out the town")
    game.town()
    teller.go("Home")
    teller.sees("4 of 7 left", "The town is laid out")
    teller.press("Put away")
    expect(teller.main).not_to_contain_text("First steps")
    teller.click(more)
    teller.follow("First steps")
    teller.press("Show on the home page")
    teller.sees("The storyteller's table", "4 of 7 left")

    teller.click(more)
    teller.follow("Clockwork")
    teller.is_at("2 things are stuck")
    teller.sees("The due task has never run", "It waits for The siege of the depot")
    teller.follow("Nights")
    teller.press("It is over")
    settle_due()
    teller.open(game.url("clockwork"))
    teller.is_at("Nothing is stuck")
    teller.sees("Last turned just now")
