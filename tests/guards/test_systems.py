"""A system that is off vanishes, and loses nothing."""

from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from chronicle.chronicles.services import change_settings, settings_of
from sheets.characters.reading import traits_of
from tests.guards.crawl import crawl, links_in
from tests.guards.routes import ROUTES
from tests.guards.routes.karmic import Karmic
from tests.guards.routes.row import MEMBERS
from tests.guards.tables import changed_since, everything
from tests.support.filling import fill, words
from tests.support.game import fresh

HOLDINGS = {route.name for route in ROUTES if route.system == "holdings"}


def turn_off(house, system):
    seen = settings_of(house.chronicle)
    systems = [each for each in seen.systems if each != system]
    change_settings(house.storyteller, replace(seen, systems=systems), seen=seen)


def linked_routes(house, who):
    links = {link for _, html in crawl(house, who).values() for link in links_in(html)}
    return {resolve(urlsplit(link).path).url_name for link in links if link.startswith("/c/")}


@pytest.mark.parametrize("route", [r for r in ROUTES if r.system], ids=str, indirect=True)
def test_a_route_of_a_system_that_is_off_is_not_found(house, route):
    form = house.valid_form(route) if route.post else {}
    turn_off(house.karmic if isinstance(route, Karmic) else house, route.system)
    before = everything()
    for who in MEMBERS:
        client, url = house.browser(who), route.url(house)
        assert (client.get(url).status_code, client.post(url, form).status_code) == (404, 404)
    assert not changed_since(before)


@pytest.mark.parametrize("who", MEMBERS)
def test_with_holdings_off_no_page_links_to_them(house, who):
    assert "rounds" in linked_routes(house, who)
    turn_off(house, "holdings")
    assert not linked_routes(house, who) & HOLDINGS


@pytest.mark.parametrize("who", ["storyteller", "owner"])
def test_with_holdings_off_the_sheet_and_the_roster_show_no_money(house, who):
    client, sheet = house.browser(who), house.url("sheet", house.ada.pk)
    traces = ("Purse", "Holdings", "$")
    assert all(trace in words(client.get(sheet)) for trace in traces)
    turn_off(house, "holdings")
    for url in (sheet, house.url("roster")):
        page = words(client.get(url))
        assert not [trace for trace in traces if trace in page], url


def test_with_holdings_off_the_night_moves_no_money_and_its_card_shows_none(house):
    client, purse = house.browser("owner"), fresh(house.ada).purse
    assert "$" in words(client.get(house.url("night", house.night.pk)))
    turn_off(house, "holdings")
    assert "$" not in words(house.browser("storyteller").get(house.url("turn")))
    night, _ = house.turn()
    card = words(client.get(house.url("night", night.pk)))
    assert "Blood" in card and "$" not in card
    assert "$" not in words(client.get(house.url("home")))
    assert fresh(house.ada).purse == purse


def test_with_influence_off_it_leaves_the_sheet_and_its_form_but_is_kept(house):
    client = house.browser("storyteller")
    sheet, edit = (house.url(name, house.ada.pk) for name in ("sheet", "edit_character"))
    pages = (sheet, edit, house.url("new_character"))
    assert all("Underworld" in client.get(url).text for url in pages)
    turn_off(house, "influence")
    assert not [url for url in pages if "Underworld" in client.get(url).text]
    assert "The sheet is saved." in words(fill(client, edit, concept="New", reason="A change"))
    assert traits_of(house.ada)["influence", "Underworld"] == 2
