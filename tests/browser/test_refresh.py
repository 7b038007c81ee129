from playwright.sync_api import expect

from chronicle.journal.writing import open_entry
from sheets.conditions.services import begin
from sheets.spent.services import METTLE, set_spent
from tests.support.game import Game

BRAWNY, BRAWL = ("physical", "Brawny"), ("abilities", "Brawl")


def test_a_narrator_refreshes_from_the_sheet_and_clears_a_wound(visit):
    game = Game("live", book="live")
    ada, bea = (game.character(name, traits={BRAWNY: 3, BRAWL: 2}) for name in ("Ada", "Bea"))
    with open_entry(game.narrator, "test.challenge", "A challenge") as entry:
        set_spent(entry, ada, {BRAWNY: 1, BRAWL: 1})
        set_spent(entry, bea, {BRAWNY: 3})
        begin(entry, bea, METTLE, "Mettle: aggravated", trait="aggravated")
    narrator = visit().sign_in(game.narrator)
    narrator.open(game.url("sheet", ada.pk))
    narrator.sees("2 left of 3", "1 spent, 1 left")
    narrator.follow("Refresh her Traits")
    narrator.press("Refresh those ticked")
    expect(narrator.messages).to_contain_text("Refreshed Ada.")
    narrator.press("Refresh Bea")
    expect(narrator.messages).to_contain_text("Refreshed Bea.")
    narrator.sees("No Traits to refresh")
    narrator.press("Clear the wound of Bea")
    narrator.sees("Nobody has anything spent")
