"""Taps on the sheet, and a connection that drops."""

import pytest
from playwright.sync_api import expect

from tests.support.game import fresh

pytestmark = pytest.mark.needs("chromium")


@pytest.fixture
def ada(game):
    return game.character(purse=30_00)


@pytest.fixture
def player(visit, game, ada):
    at_her_sheet = visit().sign_in(game.player)
    at_her_sheet.go("Sheet")
    return at_her_sheet


def test_one_tap_changes_blood_willpower_health_or_the_purse(player, ada):
    player.press("Gain a blood")
    expect(player.messages).to_contain_text("Ada can hold only 10 blood.")
    player.press("Dismiss")

    player.press("Spend a blood")
    player.sees("9 of 10")
    # The button keeps the focus through the swap, so the keyboard can go on from it.
    expect(player.page.get_by_role("button", name="Spend a blood")).to_be_focused()
    player.page.keyboard.press("Enter")
    player.sees("8 of 10")
    player.check()
    player.press("Spend a Willpower")
    player.press("Take a level of lethal")
    player.press("−$5")

    player.sees("4 of 5", "Bruised", "$25.00")
    ada = fresh(ada)
    assert (ada.blood, ada.willpower, ada.lethal, ada.purse) == (8, 4, 1, 25_00)


def test_taps_made_before_the_first_reply_all_count(player, ada):
    player.page.evaluate(
        """() => ["blood-less", "blood-less", "will-less", "lethal-more", "pay-5"]
            .forEach(id => document.getElementById(id).click())"""
    )
    player.sees("8 of 10", "4 of 5", "Bruised", "$25.00")
    assert fresh(ada).blood == 8


@pytest.mark.parametrize(("trouble", "purse"), [("offline", 30_00), ("losing_the_reply", 17_50)])
def test_a_dropped_connection_says_so_keeps_the_form_and_a_retry_pays_once(
    player, ada, trouble, purse
):
    player.follow("Other amounts")
    amount, reason = player.main.get_by_role("textbox").all()
    amount.fill("12.50")
    reason.fill("A taxi to the pass")

    with getattr(player, trouble)():
        player.press("Pay out")
        expect(player.messages).to_contain_text("The connection dropped")
    expect(amount).to_have_value("12.50")
    expect(reason).to_have_value("A taxi to the pass")
    assert fresh(ada).purse == purse

    player.press("Pay out")
    player.sees("$17.50")
    expect(player.messages).not_to_contain_text("The connection dropped")
    assert fresh(ada).purse == 17_50


# The second pass runs no axe.
@pytest.mark.once
def test_the_checks_on_each_page_do_notice_faults(player):
    clean = len(player.faults)
    player.main.evaluate(
        """main => {
            const nameless = main.appendChild(document.createElement("button"));
            nameless.style.minWidth = "900px";
            console.error("Planted");
        }"""
    )
    player.check()
    found = " ".join(player.faults[clean:])
    del player.faults[clean:]
    assert all(each in found for each in ("console: Planted", "sideways", "axe button-name"))
