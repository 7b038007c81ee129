"""From nothing to an approved character and her first purchase, on a phone, in each rulebook."""

import pytest
from playwright.sync_api import expect

from sheets.characters.reading import traits_of
from sheets.creation import services
from sheets.creation.models import Draft
from sheets.models import Character
from tests.support.game import Game, fresh
from tests.support.karma import with_lore

pytestmark = pytest.mark.needs("chromium")


def tap(player, *names):
    for name in names:
        player.field(name).tap()


def tally_shows(player, text):
    expect(player.page.locator("#tally")).to_contain_text(text, use_inner_text=True)


def choose(player, name):
    player.main.get_by_role("radio", name=name).tap()


def begin(player):
    player.follow("Make a character")
    player.press("Begin a character")
    player.fill({"Name": "Nell Ames", "Concept": "Night porter"})
    choose(player, "Brujah")


def virtues(player):
    player.press("Next: Virtues")
    tap(player, "Conscience 3", "Self-Control 4", "Courage 3")
    player.press("Next: Merits and flaws")


def build_table(player):
    begin(player)
    choose(player, "Alleycat")
    player.press("Next: Attributes")
    tap(player, "Strength 5", "Dexterity 3")
    tally_shows(player, "Physical 1 left")
    player.page.reload()
    expect(player.field("Dexterity 3")).to_be_checked()
    with player.offline():
        tap(player, "Stamina 2")
        tally_shows(player, "Not saved yet")
    tally_shows(player, "Physical 0 left")
    tap(player, "Charisma 4", "Manipulation 3", "Wits 4")
    player.press("Next: Abilities")
    tap(player, "Alertness 3", "Athletics 3", "Brawl 4", "Streetwise 3", "Empathy 1")
    tap(player, "Drive 3", "Melee 3", "Stealth 3", "Law 3", "Politics 2")
    tally_shows(player, "Freebies 13 left")
    player.press("Next: Disciplines")
    tap(player, "Celerity 2", "Potence 1")
    player.press("Next: Backgrounds")
    tap(player, "Generation 4")
    expect(player.page.locator(".remark", has_text="Generation stops at 3 dots")).to_be_visible()
    player.check()
    tap(player, "Generation 3", "Police 2")
    virtues(player)
    player.main.get_by_role("checkbox", name="Lame").tap()
    player.press("Next: Last touches")
    tap(player, "Willpower 6")
    player.fill({"Brawl specialty": "Boxing"})


def build_live(player):
    begin(player)
    player.press("Next: Attributes")
    tap(player, "Quick", "Tough", "Wiry", "Agile", "Brawny")
    player.field("How many times Quick").select_option("3")
    tap(player, "Witty", "Charming", "Genial", "Elegant", "Friendly", "Alert", "Wily", "Wise")
    tally_shows(player, "Mental 0 left")
    player.press("Next: Abilities")
    tap(player, "Brawl 3", "Dodge 2")
    player.press("Next: Disciplines")
    tap(player, "Celerity 2", "Potence 1")
    player.press("Next: Backgrounds")
    tap(player, "Generation 3", "Herd 2")
    virtues(player)
    tap(player, "Callous", "Paranoia")
    tally_shows(player, "Negatives 3 of 5")
    player.press("Next: Last touches")
    tap(player, "Humanity 3")
    player.fill({"Brawl specialty": "Boxing"})
    tally_shows(player, "Free Traits 9 left")


def approved_character(visit, book):
    """The game, her player and a storyteller, who are both left on her sheet."""
    game = Game(book=book)
    player = visit().sign_in(game.player)
    {"table": build_table, "live": build_live}[book](player)
    player.press("Next: Look her over")
    player.sees("She keeps every rule")
    player.press("Submit her")

    storyteller = visit().sign_in(game.storyteller)
    storyteller.follow("A new character: Nell Ames")
    storyteller.sees("The working", "Brawl: Boxing")
    storyteller.main.get_by_text("Name, opening balances and overrides").click()
    storyteller.fill({"Opening XP": "15"})
    storyteller.press("Approve her")
    storyteller.is_at("Nell Ames")
    player.go("Home")
    player.go("Sheet")
    player.is_at("Nell Ames")
    return game, player, storyteller


@pytest.mark.parametrize("book", ["table", "live"])
def test_a_player_builds_a_character_has_her_approved_and_buys_out_of_clan(visit, book):
    game, player, storyteller = approved_character(visit, book)
    nell = Character.objects.get()
    assert (nell.player, nell.generation) == (game.player, 10)
    assert traits_of(nell)["willpower", "Willpower"] == {"table": 6, "live": 4}[book]

    price = {"table": 10, "live": 4}[book]
    game.character("Bea", player=None, traits={"Obfuscate": 3})
    player.follow("XP unspent")
    player.follow("Disciplines")
    player.follow("Obfuscate 1")
    if book == "live":
        player.fill({"Tutor": "Bea"})
    player.press(f"Ask for it at {price} XP")
    storyteller.go("Queue")
    storyteller.press("All")
    storyteller.press("Approve ticked")

    assert traits_of(nell)["disciplines", "Obfuscate"] == 1
    assert fresh(nell).xp_unspent == 15 - price
    assert game.differences() == []


def test_a_storyteller_deals_a_character_and_keeps_the_second(visit):
    game = Game()
    storyteller = visit().sign_in(game.storyteller)
    storyteller.follow("Make a character")
    storyteller.follow("In under a minute")
    storyteller.field("Template").select_option("Elder")
    expect(storyteller.field("Concept")).to_have_value("Remembers the town as a field")
    storyteller.press("Deal again")
    name = storyteller.field("Name").input_value()
    storyteller.press("Bring her into play")
    storyteller.is_at(name)
    assert Character.objects.get().generation == 7


def test_a_second_device_is_asked_before_it_overwrites_the_first(visit):
    game = Game()
    address = game.url("draft_step", services.begin(game.player).pk, "virtues")
    phone, laptop = visit().sign_in(game.player), visit(laptop=True).sign_in(game.player)
    phone.open(address)
    laptop.open(address)

    tap(phone, "Courage 4")
    tally_shows(phone, "Virtues 4 left")
    laptop.field("Conscience 2").click()
    laptop.sees("changed in another tab", "Not saved")
    laptop.press("Keep this page's picks")
    tally_shows(laptop, "Virtues 6 left")
    assert Draft.objects.get().picks == {"virtues:Conscience": 2}


def write(player, line, name, rating=None):
    player.main.get_by_label(line, exact=True).fill(name)
    if rating:
        player.field(f"{line}, rating {rating}").tap()


def test_a_player_builds_a_karmic_supernatural_and_has_her_approved(visit):
    game = with_lore(Game(book="karmic"))
    player = visit().sign_in(game.player)
    player.follow("Make a character")
    player.press("Begin a character")
    player.fill({"Name": "Nell Ames"})
    choose(player, "Drowned")
    player.press("Next: Attributes")
    tap(player, "Strength 3", "Agility 4", "Intuition 5", "Charisma 4", "Edge 3")
    player.press("Next: Skills")
    tap(player, "Athletics 4", "Combat 4", "Drive 4", "Empathy 4", "Tactics 4", "Persuasion 1")
    tap(player, "Medicine 4", "Rigging 2")
    player.press("Next: Backgrounds")
    expect(player.field("Backgrounds 2")).to_be_hidden()
    write(player, "Backgrounds 1", "Tugboats", 5)
    expect(player.page.locator(".remark", has_text="Tugboats stops at 4")).to_be_visible()
    write(player, "Backgrounds 1", "Tugs", 4)
    write(player, "Backgrounds 2", "Folklore", 2)
    tally_shows(player, "Backgrounds 0 left")
    player.press("Next: Qualities and languages")
    write(player, "Positive Qualities 1", "Never Lost")
    write(player, "Languages 1", "English")
    write(player, "Languages 2", "Cornish")
    player.press("Next: Resources")
    write(player, "Resources 1", "Finance (Cash)", 4)
    write(player, "Obligations 1", "Debts (The bank)")
    tally_shows(player, "Obligations 1 of 4")
    player.check()
    player.press("Next: Powers")
    player.fill({"Master Passion": "Despair"})
    for name in ("Ember Touch", "Hear the Dead", "Second Face"):
        player.main.get_by_role("checkbox", name=name).tap()
    player.press("Next: Last touches")
    player.fill({"Drive specialty": "Boats"})
    player.press("Next: Look her over")
    player.sees("She keeps every rule")
    player.press("Submit her")

    storyteller = visit().sign_in(game.storyteller)
    storyteller.follow("A new character: Nell Ames")
    storyteller.press("Approve her")
    storyteller.is_at("Nell Ames")
    nell = Character.objects.get()
    assert (nell.clan, nell.blood, nell.willpower) == ("Drowned", 13, 3)
    assert {name for group, name in traits_of(nell) if group == "backgrounds"} == {
        "Tugs",
        "Folklore",
    }
    assert game.differences() == []
