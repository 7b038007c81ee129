"""What staff learn by scanning a sheet or a card."""

from decimal import Decimal

import pytest

from chronicle.journal.writing import open_entry
from chronicle.models import Member
from desk.games.passes import door_path
from sheets.experience.services import award_xp
from sheets.items import cards, passing
from sheets.models import Trait
from sheets.vitals.services import change_pool
from tests.desk.paper.steps import imprint_of
from tests.sheets.items.steps import Shop, give, undo
from tests.support.filling import words
from tests.support.game import fresh


@pytest.fixture
def ada(game):
    return game.character("Ada", traits={"Brawl": 2})


def scan(game, imprint, who="narrator"):
    return game.client(getattr(game, who)).get(game.url("check_paper", imprint.code))


def edit(game, row, field, value):
    with open_entry(game.storyteller, "test.edit", "An edit") as entry:
        entry.set(entry.load(row), field, value)


def hand_over(game, item, to):
    return passing.accept(game.player, passing.offer(game.player, item, to))


def test_blood_spent_and_xp_earned_leave_a_sheet_current(game, ada):
    sheet = imprint_of(game.player, "sheets", ada)
    change_pool(game.player, ada, "blood", -1)
    award_xp(game.storyteller, [ada], Decimal(2), category="Story", reason="Play")
    page = scan(game, sheet)
    assert "✓ Current" in words(page) and "by Player" in words(page)
    assert f"Blood {ada.blood} {ada.blood - 1}" in words(page) and "XP earned 0 2" in words(page)
    assert door_path(game.narrator, game.player.pk) in page.text
    assert "Check her player in" not in scan(game, sheet, "auditor").text


def test_a_new_dot_dates_a_sheet_until_it_is_reversed(game, ada):
    sheet = imprint_of(game.player, "sheets", ada)
    edit(game, Trait.objects.get(character=ada, name="Brawl"), "rating", 3)
    page = words(scan(game, sheet))
    assert "Out of date" in page and "Brawl (Talents) 2 3" in page
    undo(game)
    assert "✓ Current" in words(scan(game, sheet))


def test_a_new_player_dates_a_sheet_and_her_end_voids_it(game, ada):
    sheet = imprint_of(game.player, "sheets", ada)
    edit(game, ada, "player_id", None)
    assert "Player Player The storytellers" in words(scan(game, sheet))
    edit(game, ada, "state", "destroyed")
    assert "Void Ada is destroyed." in words(scan(game, sheet))


def test_a_card_is_followed_from_hand_to_hand_and_into_the_box(game, ada):
    bea, cyd, key = game.character("Bea"), game.character("Cyd"), give(game, ada)
    card = imprint_of(game.player, "cards", ada)
    assert "Current Ada holds it." in words(scan(game, card))
    key = hand_over(game, hand_over(game, key, bea), cyd)
    assert "Passed on Cyd holds it now" in words(scan(game, card))
    Member.objects.filter(pk=game.narrator.pk).update(shut_characters=[cyd.pk])
    page = words(scan(game, card))
    assert "Someone else holds it now" in page and "Cyd" not in page
    cards.take_away(game.storyteller, key, reason="Seized")
    assert "Void It is in the storytellers' box." in words(scan(game, card))


def test_a_card_is_void_once_used_up_and_dated_by_a_change_to_the_catalogue(game, ada):
    shop = Shop(game)
    gun = give(game, ada, "Her gun", ware=shop["Light revolver"])
    card = imprint_of(game.player, "cards", ada)
    shop.change("Light revolver", yards=20)
    assert "Range 12 yards 20 yards" in words(scan(game, card))
    cards.use_up(game.player, fresh(gun))
    page = words(scan(game, card))
    assert "Void Nobody holds it" in page and "Used up an item" in page


def test_to_staff_who_are_shut_out_her_code_is_like_one_never_printed(game, ada):
    sheet = imprint_of(game.player, "sheets", ada)
    Member.objects.filter(pk=game.narrator.pk).update(shut_characters=[ada.pk])
    hidden = scan(game, sheet)
    sheet.code = "0" * 10
    assert (hidden.status_code, words(hidden)) == (404, words(scan(game, sheet)))


def test_a_code_can_be_typed_carelessly(game):
    client = game.client(game.narrator)
    found = client.get(game.url("paper"), {"code": " 7k2od-mi4xa"})
    assert found.url == game.url("check_paper", "7K20DM14XA")
    assert "A code is ten letters" in words(client.get(game.url("paper"), {"code": "7K2"}))
