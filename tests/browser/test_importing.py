from playwright.sync_api import expect

from sheets.models import Character
from tests.support.game import PASSWORD, Game

ROSTER = "Name,Player,Clan,Generation,Brawl\nMara Voss,Jo,Brujah,11,{}\nIvo Crane,,Ventrue,9,1\n"


def preview(storyteller, brawl):
    storyteller.click(storyteller.page.get_by_role("link", name="More"))
    storyteller.follow("Import")
    file = {"name": "roster.csv", "mimeType": "text/csv", "buffer": ROSTER.format(brawl).encode()}
    storyteller.field("File").set_input_files(file)
    storyteller.page.get_by_role("button", name="Preview the import").click()
    arrives(storyteller, "Preview")


def confirm(storyteller):
    storyteller.page.get_by_role("button", name="Confirm the import").click()
    arrives(storyteller, "Imported")


def arrives(visitor, heading):
    expect(visitor.main.get_by_role("heading", name=heading, exact=True)).to_be_visible(
        timeout=60_000
    )
    visitor.check()


def test_a_roster_comes_in_a_newer_one_is_undone_and_a_player_claims_hers(visit):
    game = Game("live", book="live")
    storyteller = visit().sign_in(game.storyteller)
    preview(storyteller, brawl=2)
    storyteller.sees("To be added", "Mara Voss", "A link to claim Mara Voss")
    assert not Character.objects.exists()
    confirm(storyteller)

    preview(storyteller, brawl=3)
    storyteller.sees("Brawl (Abilities) 2 → 3")
    confirm(storyteller)
    storyteller.page.get_by_text("Undo this import…").click()
    storyteller.press("Undo the import")
    storyteller.sees("was taken back")

    storyteller.follow("Import")
    storyteller.follow("Players' links")
    link = storyteller.field("The link for Jo").input_value()
    player = visit()
    player.open(link[link.index("/c/") :])
    for name, text in {"name": "Jo", "username": "jo-march"}.items():
        player.page.locator(f"[name={name}]").fill(text)
    for box in player.page.locator("[type=password]").all():
        box.fill(PASSWORD)
    player.press("Claim her")
    player.is_at("Mara Voss")
    assert game.differences() == []
