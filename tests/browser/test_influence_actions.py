"""Two players attack and defend a sphere, through to their reports."""

import pytest
from playwright.sync_api import expect

from tests.salon.actions.steps import holder, level
from tests.support.periods import opened

pytestmark = pytest.mark.needs("chromium")


def to_her_actions(visitor):
    visitor.go("Downtime", "Actions")
    visitor.follow("Influence actions")
    return visitor


def to_her_report(visitor):
    visitor.click(visitor.page.get_by_role("link", name="Inbox"))
    visitor.follow("influence report for After the ball")


def test_two_players_attack_and_defend_a_sphere_through_to_the_released_reports(visit, game):
    ada, bea = holder(game, "Ada", Street=2), holder(game, "Bea", Street=5)
    opened(game, "After the ball")

    attacker = to_her_actions(visit().sign_in(bea.player))
    attacker.follow("Attack")
    attacker.fill({"On": "Ada", "Points": "6", "How she goes about it": "A fire at the stall"})
    attacker.press("File it")
    attacker.sees("she has 5 left in Street")
    attacker.press("Fewer")
    attacker.press("File it")
    attacker.sees("0 of 5 points left", "A fire at the stall")

    defender = to_her_actions(visit().sign_in(ada.player))
    defender.follow("Defend")
    defender.press("File it")
    defender.follow("Favour")
    defender.fill({"What she asks for": "Who is asking about me?"})
    defender.press("File it")

    teller = visit(laptop=True).sign_in(game.storyteller)
    teller.go("Downtime", "Actions")
    teller.follow("Close it early")
    teller.click(teller.main.get_by_role("button", name="Close"))
    teller.follow("Review the outcome")
    teller.sees("1 favour has no answer", "Attacked by Bea (5)", "Falls to 1")
    teller.follow("Answer")
    teller.fill({"Answer": "A woman in a grey coat."})
    teller.press("Save")
    teller.follow("Her report: Ada")
    teller.sees("A preview", "She falls to Street 1")
    teller.follow("Back to the review")
    assert level(ada, "Street") == (2, 0)
    teller.follow("Go on to the release")
    teller.press("Release it")

    to_her_report(defender)
    defender.sees("She falls to Street 1", "Someone attacked her with 5", "a grey coat")
    expect(defender.main).not_to_contain_text("Bea")
    to_her_report(attacker)
    attacker.sees("She attacked Ada with 5")
    expect(attacker.main).not_to_contain_text("defend")
    assert level(ada, "Street") == (1, 0)
