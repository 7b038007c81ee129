"""A storyteller builds her own city, and a player makes a round there."""

import pytest
from playwright.sync_api import expect

from downtime.models import Site
from tests.downtime.editor.images import flag, saved
from tests.support.game import Game, fresh


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def on_screen(page, x, y):
    where = "(map, [x, y]) => new DOMPoint(x, y).matrixTransform(map.getScreenCTM()).toJSON()"
    point = page.locator(".board").evaluate(where, [x, y])
    return point["x"], point["y"]


def head(page, site):
    return page.locator(f"[data-pin=site-{site.pk}] .head")


def choose_image(her, data):
    her.field("Map image").set_input_files(
        {"name": "map.png", "mimeType": "image/png", "buffer": data}
    )


def test_she_builds_a_city_uploads_its_map_drags_a_pin_and_a_player_goes_there(visit, faces):
    game = Game()
    game.character(clan="Brujah")
    her = visit(laptop=True).sign_in(game.storyteller)
    her.go("Downtime")
    her.follow("Build a city of your own")
    her.fill({"Name": "Leeds"})
    her.press("Found the town")
    her.follow("Add a district")
    her.fill({"Name": "Holbeck"})
    her.press("Add the district")
    her.follow("Add a fief")
    her.fill({"Name": "The Arches"})
    her.press("Add the fief")
    her.follow("Add a site to The Arches")
    her.fill({"Name": "Night Garage", "Keeper": "Mo"})
    her.field("Attribute").select_option("Charisma")
    her.field("Ability").select_option("Empathy")
    her.press("Add the site")
    her.follow("Edit its card")
    her.follow("Add an edge")
    her.field("Clan").select_option("Brujah")
    her.field("Dice").select_option("+1")
    her.fill({"Why": "Mo likes an argument"})
    her.press("Save the edge")

    her.follow("Town editor")
    her.follow("Name and map")
    her.fill({"Description": "Rain on brick."})
    choose_image(her, b"Dear diary")
    her.press("Save the town")
    her.sees("That file is not an image")
    expect(her.field("Description")).to_have_value("Rain on brick.")
    choose_image(her, saved(flag((1000, 600))))
    her.press("Save the town")

    site, page = Site.objects.get(), her.page
    page.mouse.move(*centre(head(page, site)))
    page.mouse.down()
    page.mouse.move(*on_screen(page, 800, 200), steps=3)
    page.mouse.up()
    page.keyboard.press("Shift+ArrowLeft")
    her.press("Save positions")
    expect(her.messages).to_contain_text("Saved 1 position")
    assert (fresh(site).x, fresh(site).y) == pytest.approx((775, 200), abs=3)

    player = visit().sign_in(game.player)
    with player.page.expect_response("**/town/picture/*") as picture:
        player.go("Downtime")
    assert picture.value.ok
    player.click(player.page.locator(".map a.pin"))
    player.sees("Night Garage", "Mo likes an argument")
    faces.extend([9, 9, 9, 2])
    player.click(player.main.get_by_role("button", name="Roll"))
    player.sees("The bank: 3")


def test_on_a_phone_she_drags_one_pin_with_a_finger_and_taps_another_into_place(visit):
    game = Game()
    *_, tapped, dragged = game.town()
    her = visit().sign_in(game.storyteller)
    her.open(game.url("town_editor"))
    page = her.page
    finger = page.context.new_cdp_session(page)
    start, end = centre(head(page, dragged)), on_screen(page, 300, 60)
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        touches = [{"x": x, "y": y} for x, y in points]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    page.touchscreen.tap(*centre(head(page, tapped)))
    page.touchscreen.tap(*on_screen(page, 220, 200))
    her.sees("2 moved")
    her.press("Save positions")
    expect(her.messages).to_contain_text("Saved 2 positions")
    assert (fresh(dragged).x, fresh(dragged).y) == pytest.approx((300, 60), abs=3)
    assert (fresh(tapped).x, fresh(tapped).y) == pytest.approx((220, 200), abs=3)
