"""From an empty installation to a player with a character and some XP."""

import pytest
from playwright.sync_api import expect

from chronicle.accounts import first
from chronicle.journal.replay import differences
from chronicle.models import Chronicle
from tests.support.game import PASSWORD

pytestmark = pytest.mark.needs("chromium")


def account(name):
    passwords = {"Password": PASSWORD, "Password confirmation": PASSWORD}
    return {"Your name": name, "Username": name.lower(), **passwords}


def test_a_first_storyteller_founds_a_chronicle_and_brings_a_player_into_it(visit):
    storyteller, player = visit(laptop=True), visit()

    storyteller.open(first.link())
    storyteller.fill(account("Morgan"))
    storyteller.press("Make my account")
    storyteller.fill({"Name of the chronicle": "Ashes of Denver"})
    storyteller.press("Begin")
    storyteller.is_at("1 March 1994")
    storyteller.follow("Invite your players")
    storyteller.press("Make a link")

    player.open(storyteller.field("Invitation link").input_value())
    player.is_at("Ashes of Denver")
    player.fill(account("Robin"))
    player.press("Join the chronicle")
    player.sees("You have no character yet")

    storyteller.go("Home")
    storyteller.follow("Make a character")
    storyteller.fill({"Name": "Ada", "Player": "Robin", "True clan": "Toreador", "Charisma": "4"})
    storyteller.press("Bring her into play")
    storyteller.is_at("Ada")
    storyteller.follow("Award XP")
    expect(storyteller.page.get_by_role("checkbox", name="Ada")).to_be_checked()
    storyteller.fill({"XP for each": "2.5", "Reason": "The first game"})
    storyteller.press("Award it")

    player.go("Home")
    player.sees("Ada earned 2.5 XP for Attendance: The first game")
    player.go("Sheet")
    player.is_at("Ada")
    expect(player.main.get_by_role("link", name="XP unspent")).to_contain_text("2.5")
    player.go("Downtime")
    player.is_at("Penance")
    assert differences(Chronicle.objects.get().pk) == []
