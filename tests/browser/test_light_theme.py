"""The main pages of the demo, on a laptop in the light theme."""

import re

import pytest

from desk.demo.build import build_demo

pytestmark = pytest.mark.needs("chromium")


@pytest.fixture
def enter(visit, settings):
    settings.DEMO = True
    build_demo(characters=5, nights=4)

    def as_role(role, chronicle):
        visitor = visit(laptop=True, theme="light")
        visitor.open("/")
        visitor.click(visitor.page.get_by_role("button", name=re.compile(f"^{role}")))
        visitor.follow(chronicle)
        visitor.is_at("5 March 1994")
        return visitor

    return as_role


def test_each_roles_main_pages_pass_in_the_light_theme(enter):
    player = enter("Player", "Holding Penance")
    ink = player.page.evaluate("getComputedStyle(document.body).color")
    assert all(int(channel) < 100 for channel in re.findall(r"\d+", ink)[:3])
    player.go("Sheet")
    player.follow("History")
    player.is_at("History")
    player.go("Characters")
    player.go("Downtime")
    player.click(player.main.locator("summary", has_text="Main Street"))
    player.click(player.page.get_by_role("row").get_by_role("link", name="Town Hall"))
    player.follow("Upper Main")
    player.is_at("Upper Main")
    player.go("Downtime", "Nights")
    player.click(player.page.get_by_role("banner").get_by_role("link", name="Inbox"))
    player.is_at("Inbox")

    storyteller = enter("Storyteller", "Elysium by Night")
    storyteller.follow("Turn the night")
    storyteller.go("Characters")
    storyteller.follow("The Lodger")
    storyteller.follow("Edit")
    storyteller.is_at("Edit the sheet")
    storyteller.go("Downtime", "Nights")
    storyteller.follow("Change the pace")
    storyteller.go("Audit")
    storyteller.field("Kind").select_option("xp")
    storyteller.press("Filter")
    storyteller.follow("Awarded 1.5 XP")
    storyteller.follow("Reverse…")
    storyteller.is_at("Reverse this entry")

    enter("Narrator", "Holding Penance").sees("Worth a look")
    enter("Auditor", "Holding Penance").sees("New, and worth a look", "Latest XP")
