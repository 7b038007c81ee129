"""A storyteller founds a karmic chronicle, enters its lore and writes a sheet."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

pytestmark = pytest.mark.needs("chromium")


def test_a_storyteller_enters_a_type_and_makes_a_supernatural(visit, game):
    teller = visit().sign_in(game.storyteller)
    teller.open(reverse("new_chronicle"))
    teller.page.get_by_role("radio", name="Karmic").check()
    expect(teller.field("Hunting")).not_to_be_checked()
    teller.page.get_by_label("Start from Penance").uncheck()
    teller.fill({"Name of the chronicle": "Dusk"})
    teller.press("Begin")

    teller.click(teller.page.get_by_role("link", name="More"))
    teller.follow("The rules")
    teller.follow("The supernatural")
    teller.follow("Add a row to Disciplines")
    teller.fill({"Names": "Call the Fog\nRead the Tide", "Reason": "Our lore"})
    teller.field("School").select_option("Astral")
    teller.press("Add it")
    teller.follow("Add a row to Supernatural types")
    teller.fill({"Name": "Drowned", "Reason": "Our lore"})
    teller.field("Call the Fog").check()
    teller.press("Add it")
    teller.sees("Drowned")

    teller.go("Characters")
    teller.follow("New character")
    teller.field("Kind").select_option("Supernatural")
    teller.fill({"Name": "Wick", "True type": "Drowned"})
    teller.page.get_by_role("textbox", name="Potency", exact=True).fill("1")
    teller.field("Name in Basic Disciplines").fill("Call the Fog")
    teller.field("Name in Resources").fill("Finance (Cash)")
    teller.press("Bring her into play")
    teller.sees("Power reserve", "13 of 13", "Astral Sorcery", "Finance 1 (Cash)")
    teller.press("Spend an Edge")
    teller.sees("0 of 1")
