"""An out-of-clan Discipline, from the sheet to the queue and back, on a phone."""

from datetime import date
from decimal import Decimal

import pytest

from sheets.experience.claims import claim_xp
from sheets.experience.services import today
from tests.sheets.purchases.steps import OBFUSCATE, dots, unspent

pytestmark = pytest.mark.needs("chromium")


def approve_everything(visit, game, *expected):
    teller = visit().sign_in(game.storyteller)
    teller.go("Queue")
    teller.click(teller.main.get_by_text("Her sheet"))
    teller.sees(*expected)
    teller.press("All")
    teller.press("Approve ticked")
    teller.sees("Nothing needs an answer")


def test_at_the_table_she_taps_her_dots_and_asks_for_the_next(visit, game):
    ada = game.character(clan="Brujah", xp=10, traits={OBFUSCATE: 1})
    player = visit().sign_in(game.player)
    player.go("Sheet")
    player.follow("Obfuscate")
    player.sees("Out-of-clan Discipline: 7 × 1")
    player.press("Ask for it at 7 XP")
    player.sees("holds 7")

    approve_everything(visit, game, "Obfuscate 2", "10 XP unspent, 7 held")
    assert (dots(ada, OBFUSCATE), unspent(ada)) == (2, 3)


def test_live_she_names_a_tutor_who_agrees(visit, live_game):
    game = live_game
    ada = game.character(clan="Brujah", xp=10)
    bea = game.character("Bea", player=game.member("rival"), traits={OBFUSCATE: 3})
    player = visit().sign_in(game.player)
    player.go("Sheet")
    player.follow("XP unspent")
    player.follow("Disciplines")
    player.follow("Obfuscate 1")
    player.sees("Basic power", "Out of clan", "must hold Intermediate Obfuscate")
    player.fill({"Tutor": "Bea"})
    player.press("Ask for it at 4 XP")
    player.sees("Tutor: Bea, yet to answer")

    tutor = visit().sign_in(bea.player)
    tutor.follow("Ada asks for a tutor")
    tutor.press("Agree to teach")

    approve_everything(visit, game, "Tutor: Bea", "She has agreed")
    player.go("Sheet")
    player.sees("Cloak of Shadows")
    assert (dots(ada, OBFUSCATE), unspent(ada)) == (1, 6)


def test_all_passes_over_a_claim_dated_in_the_game(visit, game):
    ada = game.character()
    for amount, day in ((1, today(game.storyteller.chronicle)), (5, date(1994, 3, 3))):
        terms = {"amount": Decimal(amount), "category": "Story", "note": "A game"}
        claim_xp(game.player, ada, earned_on=day, **terms)
    teller = visit().sign_in(game.storyteller)
    teller.go("Queue")
    teller.press("All")
    teller.press("Approve ticked")
    teller.sees("before she was made")
    assert unspent(ada) == 1
