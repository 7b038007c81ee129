"""Search from any page, and a masthead that has room for it."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import OVERFLOW

pytestmark = pytest.mark.needs("chromium")


def test_she_searches_from_any_page_as_she_types_and_keeps_her_place(visit, game):
    game.character("Zoë Marsh", concept="A drowned archivist")
    staff = visit(laptop=True).sign_in(game.storyteller)
    page = staff.page
    page.goto(game.url("coteries"))
    staff.field("Name of the coterie").press_sequentially("Ash/Oak")
    dialog = page.get_by_role("dialog", name="Search")
    expect(dialog).to_have_count(0)

    staff.main.focus()
    page.keyboard.type("/archiv")
    expect(dialog.get_by_role("link")).to_contain_text("A drowned archivist")
    staff.check()
    with staff.offline():
        page.keyboard.type("ist")
        expect(dialog).to_contain_text("The connection dropped")
    page.keyboard.press("Escape")
    expect(staff.field("Name of the coterie")).to_have_value("Ash/Oak")

    control = page.get_by_role("link", name="Search", exact=True)
    for width in (1280, 1233, 1232, 960, 959, 390):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(OVERFLOW) <= 0, width
        assert page.locator(".brand").bounding_box()["width"] >= 150, width
        expect(control).to_be_in_viewport(ratio=1)

    control.click()
    page.keyboard.type("zoe")
    expect(dialog.get_by_role("status")).to_have_text("1 result")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    staff.is_at("Zoë Marsh")
