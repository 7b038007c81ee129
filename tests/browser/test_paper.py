from playwright.sync_api import expect

from desk.games.models import Reply
from desk.paper.models import Imprint
from tests.desk.paper.steps import planned, text_of
from tests.support.game import Game


def download(visitor):
    link = visitor.page.get_by_role("link", name="Download the PDF")
    expect(link).to_be_visible(timeout=60_000)
    visitor.check()
    with visitor.page.expect_download() as arriving:
        link.click()
    return text_of(arriving.value.path().read_bytes())


def test_she_prints_her_sheet_and_a_narrator_checks_it_and_prints_for_the_game(visit):
    game = Game()
    ada = game.character("Ada Quill")
    Reply.objects.create(game=planned(game), member=game.player, answer="yes")
    player = visit().sign_in(game.player)
    player.open(game.url("sheet", ada.pk))
    player.follow("Print")
    player.field("Letter").check()
    player.page.get_by_role("button", name="Make the PDF").click()
    hers = download(player)
    code = str(Imprint.objects.get())
    assert "Ada Quill" in hers and code in hers

    narrator = visit().sign_in(game.narrator)
    narrator.go("Game", "Paper")
    narrator.fill({"The code on the paper": code})
    narrator.press("Check")
    narrator.sees("Ada Quill", "Current", "Check her player in")
    narrator.follow("Paper")
    narrator.field("Sign-in list").check()
    narrator.page.get_by_role("button", name="Make the PDF").click()
    everyones = download(narrator)
    assert "The Winter Court" in everyones and "Strength" in everyones
