import pytest

from chronicle.refusal import Refusal
from sheets.items import catalogue
from sheets.items.models import Listing, Ware
from tests.sheets.items.steps import Shop, holds, undo
from tests.support.filling import fill, words
from tests.support.game import post


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("Light revolver", (4, 12, 3, 6, False, False, "pocket")),
        ("Heavy revolver", (6, 35, 2, 6, False, False, "jacket")),
        ("Light pistol", (4, 20, 4, 15, True, False, "pocket")),
        ("Heavy pistol", (5, 25, 3, 13, True, False, "jacket")),
        ("Rifle", (8, 200, 1, 3, True, False, "none")),
        ("Small SMG", (4, 20, 3, 17, True, True, "jacket")),
        ("Large SMG", (4, 50, 3, 30, True, True, "trench")),
        ("Assault rifle", (7, 150, 3, 30, True, True, "none")),
        ("Shotgun", (8, 20, 1, 5, True, False, "trench")),
        ("Semi-auto shotgun", (8, 20, 3, 6, True, False, "trench")),
        ("Crossbow", (5, 20, 1, 1, False, False, "trench")),
    ],
)
def test_a_gun_has_the_figures_of_the_chart(name, figures):
    gun = next(Ware(**each) for each in catalogue.standard_list() if each["name"] == name)
    fields = ("damage", "yards", "rate", "clip", "chambered", "automatic", "conceal")
    assert tuple(getattr(gun, field) for field in fields) == figures


def test_hand_weapons_armour_and_restraints_have_their_figures(shop):
    def shelf(name, *fields):
        return list(Ware.objects.filter(shelf=name).order_by("pk").values_list(*fields))

    assert shelf("melee", "damage", "harm", "conceal") == [
        (1, "bashing", "pocket"),
        (2, "bashing", "trench"),
        (1, "lethal", "jacket"),
        (2, "lethal", "trench"),
        (3, "lethal", "none"),
        (1, "lethal", "trench"),
    ]
    assert shelf("armour", "armour", "penalty") == [(1, 0), (2, 1), (3, 1), (4, 2), (5, 3)]
    assert shelf("restraints", "break_difficulty", "break_successes") == [(8, 5), (9, 10)]


def test_any_chronicle_starts_from_the_standard_list_with_one_button(either):
    client = either.client(either.storyteller)
    assert "The shelves are bare" in words(client.get(either.url("equipment")))
    page = words(post(client, either.url("stock_catalogue"), follow=True))
    assert "Light revolver" in page and "$240.00" in page
    assert ("12 yards" in page) == (either.chronicle.rulebook == "table")
    assert either.differences() == []


def test_stocking_again_brings_back_nothing_withdrawn_or_renamed(shop, game):
    catalogue.set_listing(game.storyteller, shop["Sap"], Listing.WITHDRAWN)
    shop.change("Club", name="Bat")
    with pytest.raises(Refusal, match="already has every entry"):
        catalogue.stock(game.storyteller)


def test_stocking_reverses_until_something_is_bought(game):
    Shop(game)
    undo(game)
    shop, stocking = Shop(game), game.last_entry()
    shop.buy(game.character(purse=50_00), "Knife")
    with pytest.raises(Refusal, match="Bought Knife"):
        undo(game, stocking)
    assert game.differences() == []


def test_every_standard_entry_passes_through_its_form_unchanged(shop, game):
    client = game.client(game.storyteller)
    for name in ("Assault rifle", "Wiretap kit", "Flamethrower", "Heavy chain", "Riot gear"):
        assert "Nothing was changed" in words(fill(client, game.url("ware", shop[name].pk)))


def test_two_storytellers_cannot_overwrite_one_field(shop, game):
    knife, seen = shop["Knife"], catalogue.values_of(shop["Knife"])
    shop.change("Knife", price=40_00)
    catalogue.change_ware(game.storyteller, knife, seen | {"damage": 2}, seen=seen)
    assert (shop["Knife"].price, shop["Knife"].damage) == (40_00, 2)
    with pytest.raises(Refusal, match="changed while you were editing"):
        catalogue.change_ware(game.storyteller, knife, seen | {"price": 1}, seen=seen)


def test_names_stay_unique_even_through_a_reversal(shop, game):
    with pytest.raises(Refusal, match="already has an entry"):
        catalogue.add_ware(game.storyteller, {"name": "knife", "price": 1})
    shop.change("Knife", name="Blade")
    renaming = game.last_entry()
    catalogue.add_ware(game.storyteller, {"name": "Knife", "price": 1})
    with pytest.raises(Refusal, match="already has an entry"):
        undo(game, renaming)


def test_a_withdrawn_entry_is_hidden_and_unsold_but_its_cards_are_kept(shop, game):
    ada = game.character(purse=100_00)
    shop.buy(ada, "Sap")
    catalogue.set_listing(game.storyteller, shop["Sap"], Listing.WITHDRAWN)
    for query in ({}, {"shelf": "withdrawn"}):
        assert "Lead shot" not in game.client(game.player).get(game.url("equipment"), query).text
    with pytest.raises(Refusal, match="withdrawn"):
        shop.buy(ada, "Sap")
    assert holds(ada) == ["Sap"]
