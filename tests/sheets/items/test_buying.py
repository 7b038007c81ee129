import pytest

from chronicle.figures import Part
from chronicle.models import Role
from chronicle.refusal import Refusal
from chronicle.rulebooks.shelf import rulebook
from sheets.characters.rules import Sheet
from sheets.items import buying, rules
from sheets.items.joins import waiting_for
from sheets.items.reading import tools_of
from sheets.purse.services import spend
from tests.sheets.items.steps import Shop, give, holds, undo
from tests.support.filling import fill, form_on, words
from tests.support.game import Game, fresh

PISTOL = "Unregistered pistol"
HEAVY = ("specialties", "Firearms: Heavy Weapons")


def test_a_plain_thing_comes_out_of_the_purse_at_once_and_keeps_its_price(either):
    shop, ada = Shop(either), either.character(purse=100_00)
    knife, purchase = shop.buy(ada, "Knife"), either.last_entry()
    shop.change("Knife", price=90_00)
    assert (fresh(ada).purse, fresh(knife).paid) == (65_00, 35_00)
    undo(either, purchase)
    assert (fresh(ada).purse, holds(ada)) == (100_00, [])
    assert either.differences() == []


def test_she_cannot_spend_what_she_has_not_got(shop, game):
    with pytest.raises(Refusal, match=r"Knife costs \$35.00; Ada has \$34.99"):
        shop.buy(game.character(purse=34_99), "Knife")


def test_with_holdings_off_nothing_is_charged(db):
    game = Game(systems=[])
    ada = game.character()
    assert Shop(game).buy(ada, "Sword").paid is None
    assert fresh(ada).purse == 0


def test_a_price_that_moved_is_shown_before_it_is_paid(shop, game):
    ada, client = game.character(purse=100_00), game.client(game.player)
    url = game.url("buy_item", ada.pk, shop["Knife"].pk)
    old = form_on(client.get(url))
    shop.change("Knife", price=50_00)
    refused = client.post(url, old)
    assert "is now $50.00" in words(refused) and holds(ada) == []
    client.post(url, form_on(refused))
    assert fresh(ada).purse == 50_00


@pytest.mark.parametrize(
    ("trait", "way"),
    [
        *((name, name) for name in ("Streetwise", "Allies", "Contacts", "Fame", "Mentor")),
        ("Resources", "Resources"),
        (("influence", "Underworld"), "Underworld Influence"),
    ],
)
def test_access_three_is_met_at_three_and_not_at_two(shop, game, trait, way):
    with pytest.raises(Refusal, match=f"Access 3 needs {way} 3; she has 2"):
        shop.buy(game.character("Bea", purse=300_00, traits={trait: 2}), PISTOL, way)
    ada = game.character(purse=300_00, traits={trait: 3})
    asked = shop.buy(ada, PISTOL, way)
    assert (holds(ada), fresh(ada).purse, len(waiting_for(game.storyteller))) == ([], 300_00, 1)
    assert waiting_for(game.narrator) == []
    shop.approve(asked)
    assert (holds(ada), fresh(ada).purse, waiting_for(game.storyteller)) == ([PISTOL], 0, [])
    assert game.differences() == []


def test_influence_must_be_in_a_fitting_sphere(shop, game):
    ada = game.character(purse=300_00, traits={("influence", "Church"): 5})
    with pytest.raises(Refusal, match="does not meet"):
        shop.buy(ada, PISTOL, "Church Influence")


def test_access_needs_an_account(shop, game):
    ada = game.character(purse=300_00, traits={"Streetwise": 3})
    page = fill(game.client(game.player), game.url("buy_item", ada.pk, shop[PISTOL].pk))
    assert "say how it gets her one" in words(page)


def test_exotica_cost_a_scene(shop, game):
    asked = shop.buy(game.character(purse=800_00, traits={"Contacts": 4}), "Suppressor", "Contacts")
    with pytest.raises(Refusal, match="cost a scene"):
        shop.approve(asked)
    shop.approve(asked, scene_played=True)
    assert not game.last_entry().override


@pytest.mark.parametrize(("book", "group"), [("table", "skills"), ("live", "abilities")])
@pytest.mark.parametrize(("dots", "trained", "may"), [(4, 1, True), (3, 1, False), (5, 0, False)])
def test_heavy_needs_firearms_four_with_the_specialty(book, group, dots, trained, may):
    sheet = Sheet({(group, "Firearms"): dots, HEAVY: trained})
    assert (rules.heavy_obstacle(rulebook(book), sheet) == "") == may


def test_heavy_is_refused_to_buy_and_marked_as_unusable(shop, game):
    ada = game.character(purse=9000_00, traits={"Contacts": 5, "Firearms": 4})
    with pytest.raises(Refusal, match="Heavy Weapons specialty"):
        shop.buy(ada, "Flamethrower", "Contacts")
    give(game, ada, "Old Smoky", ware=shop["Flamethrower"])
    assert "to buy or to use" in words(game.client(game.player).get(game.url("items", ada.pk)))


@pytest.fixture
def asked(shop, game):
    return shop.buy(game.character(purse=300_00, traits={"Streetwise": 3}), PISTOL, "Streetwise")


def test_a_request_is_checked_again_and_may_be_overridden_with_a_reason(shop, game, asked):
    spend(game.player, asked.character, 1_00)
    shop.change(PISTOL, access=4, heavy=True)
    with pytest.raises(Refusal, match=r"HEAVY.*Access 4.*has \$299.00"):
        shop.approve(asked)
    with pytest.raises(Refusal, match="needs a reason"):
        shop.approve(asked, override=True)
    shop.approve(asked, override=True, reason="On credit")
    assert game.last_entry().override and fresh(asked.character).purse == -1_00


def test_a_waiting_request_shows_its_new_price(shop, game, asked):
    shop.change(PISTOL, price=250_00)
    page = game.client(game.storyteller).get(game.url("requisition", asked.pk))
    assert "It was $300.00 when she asked. She would pay $250.00." in words(page)


def test_a_request_is_made_once_and_answered_once(shop, game, asked):
    with pytest.raises(Refusal, match="already asked"):
        shop.buy(asked.character, PISTOL, "Streetwise")
    with pytest.raises(Refusal, match="reason"):
        buying.decline(game.storyteller, asked, reason="")
    buying.withdraw(game.player, asked)
    withdrawal = game.last_entry()
    with pytest.raises(Refusal, match="no longer waiting"):
        shop.approve(asked)
    shop.buy(asked.character, PISTOL, "Streetwise")
    with pytest.raises(Refusal, match="again since"):
        undo(game, withdrawal)


def test_reversing_an_approval_refunds_her_and_reopens_the_request(shop, game, asked):
    shop.approve(asked)
    undo(game)
    assert (fresh(asked).answer, fresh(asked.character).purse) == ("waiting", 300_00)
    assert game.differences() == []


def test_a_storyteller_approves_her_own_only_when_alone(shop, game):
    hers = game.character(player=game.storyteller, purse=600_00, traits={"Streetwise": 3})
    shop.approve(shop.buy(hers, PISTOL, "Streetwise"))
    assert game.last_entry().own_character
    game.member("second", Role.STORYTELLER)
    with pytest.raises(Refusal, match="Another storyteller"):
        shop.approve(shop.buy(hers, PISTOL, "Streetwise"))


def test_only_a_storyteller_sells_regardless(shop, game):
    ada = game.character()
    url = game.url("buy_item", ada.pk, shop[PISTOL].pk)
    fill(game.client(game.player), url, regardless="Because")
    assert holds(ada) == []
    fill(game.client(game.storyteller), url, regardless="Agreed at the table")
    assert holds(ada) == [PISTOL] and game.last_entry().override


def test_a_kit_takes_one_off_and_a_workspace_two(shop, game):
    ada = game.character(purse=9000_00)
    for name in ("Disguise kit", "Disguise kit", "Machine shop", "Knife"):
        shop.buy(ada, name)
    assert tools_of(ada) == [
        Part("Disguise kit, for disguise", -1, "kit"),
        Part("Machine shop, for metalwork and repairs", -2, "workspace"),
    ]
