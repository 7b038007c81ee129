"""Effects are attached by keyboard, released together, and one of them is mended."""

import pytest
from playwright.sync_api import expect

from tests.downtime.effects.steps import answered, cap_at
from tests.support.periods import closed

pytestmark = pytest.mark.needs("chromium")


def test_effects_are_attached_released_and_one_is_reversed(visit, game):
    cap_at(game, 1)
    ada = game.character()
    game.character("Bea", player=game.member("second"))
    filing = answered(game, ada, "The cellar is empty.")
    answered(game, ada, "", ready=False)
    closed(game, filing.period)

    teller = visit(laptop=True).sign_in(game.storyteller)
    keys = teller.page.keyboard
    teller.open(game.url("answer_action", filing.pk))
    answer = teller.main.locator("textarea[name=answer]")
    answer.fill("The cellar is empty. Not yet saved.")
    panel = teller.page.locator("#effects")
    teller.click(panel.get_by_role("link", name="XP"))
    expect(teller.field("XP").and_(panel.locator("input"))).to_be_focused()
    keys.type("2\n")
    teller.sees("Ada has room for 1")
    expect(teller.field("Reason to override")).to_be_focused()
    keys.type("A hard month\n")
    teller.sees("Why: A hard month")
    teller.click(panel.get_by_role("link", name="Renew a hold"))
    expect(panel.get_by_role("link", name="Cancel")).to_be_focused()
    teller.click(panel.get_by_role("link", name="Rumour"))
    teller.sees("1 would hear it: Ada")
    teller.fill({"What is said": "The well is dry"})
    teller.field("Who hears it").select_option("Everyone")
    teller.sees("2 would hear it: Ada, Bea")
    teller.press("Attach")
    teller.sees("To: Everyone")
    expect(answer).to_have_value("The cellar is empty. Not yet saved.")

    teller.open(game.url("release_period", filing.period_id))
    teller.sees("1 of 2", "2 XP", "The well is dry")
    teller.main.get_by_role("checkbox", name="Release it without answering 1 action").check()
    teller.press("Release it")

    player = visit().sign_in(game.player)
    player.follow("Ada has 1 answer")
    player.sees("The cellar is empty.", "2 XP")

    teller.open(game.url("release_period", filing.period_id))
    teller.follow("Reverse 2 XP")
    teller.fill({"Reason": "Meant for another"})
    teller.main.locator("button.primary").click()
    teller.sees("Reversed: Awarded 2 XP")
    player.page.reload()
    expect(player.main).not_to_contain_text("2 XP")
