"""Three players on their phones, from the deal to their changed sheets."""

from playwright.sync_api import expect

from karma.auction import dealing
from karma.cards.rules.deck import DECK
from sheets.characters.reading import traits_of
from tests.browser.scenes import follow_live, never_reloaded, tap
from tests.support.auctions import Room
from tests.support.game import Game
from tests.support.serving import asgi_server, browser_context_args  # noqa: F401

TOP = ("the-chariot", "the-hermit", "justice", "two-of-swords")
RAISED = (("mental", "Intuition"), ("physical", "Agility"), ("mental", "Logic"))


def calls(visitor, text):
    expect(visitor.main.locator("[data-announce] h2")).to_have_text(text)


def opens(visitor, card, amount):
    calls(visitor, "Your turn to open a card")
    visitor.main.get_by_role("radio", name=card).check()
    tap(visitor, f"Open at {amount}")


def answers(visitor, button):
    calls(visitor, "Your turn to raise or pass")
    tap(visitor, button)


def test_three_players_bid_for_cards_and_apply_them_to_their_sheets(visit, monkeypatch):
    monkeypatch.setattr(dealing, "shuffled", lambda: [DECK[key] for key in TOP])
    room = Room(Game("harbour", "karmic"))
    for her in room.all:
        room.change_tokens(her, 2)
    before = [traits_of(her).get(key, 0) for her, key in zip(room.all, RAISED, strict=True)]

    teller = visit(laptop=True, theme="light").sign_in(room.teller)
    teller.open(room.game.url("auctions", room.chapter.pk))
    teller.press("Shuffle and deal")
    teller.sees("Minimum Coverage: 4 cards", "3 Majors at 4")
    teller.follow("Shared screen")
    follow_live(teller)
    ada, bea, cy = phones = [visit().sign_in(her.player) for her in room.all]
    ada.follow("Your turn at table 1")
    for phone in (bea, cy):
        phone.follow("Table 1 is bidding")
    for phone in phones:
        follow_live(phone)

    opens(ada, "The Chariot", 1)
    calls(bea, "Your turn to raise or pass")
    expect(bea.main.locator(".bids button")).to_have_text(["2", "3", "4"])
    bea.check()
    answers(bea, "Raise to 2")
    calls(cy, "Your turn to raise or pass")
    cy.page.reload()
    follow_live(cy).sees("The Chariot", "Bea bids 2")
    answers(cy, "Pass")
    answers(ada, "Pass")
    expect(teller.page.locator("[data-live-announcer]")).to_have_text(
        "Ada passes. Bea wins The Chariot for 2 tokens. Cy to open a card"
    )
    teller.check()

    opens(cy, "Justice", 4)
    opens(ada, "The Hermit", 3)
    for phone in (bea, ada):
        calls(phone, "Your turn to open a card")
        tap(phone, "Pass")
    calls(teller, "The auction is over")
    assert room.tokens == [1, 2, 0]
    assert all(map(never_reloaded, (teller, ada, bea)))

    for phone, (_, trait) in zip(phones, RAISED, strict=True):
        phone.follow("Apply")
        phone.click(phone.main.get_by_role("button", name="Apply"))
        phone.follow("Her sheet")
        phone.sees(trait)
    after = [traits_of(her)[key] for her, key in zip(room.all, RAISED, strict=True)]
    assert after == [rating + 1 for rating in before]
    assert not room.game.differences()


def test_in_a_long_deal_the_chosen_cards_text_stays_above_the_paddle(visit):
    room = Room(Game("harbour", "karmic")).deal(list(DECK)[:20])
    room.change_tokens(room.ada, 2)
    ada = visit().sign_in(room.ada.player)
    ada.follow("Your turn at table 1")
    ada.main.get_by_role("radio", name="Ace of Swords").check()
    ada.page.evaluate("scrollTo(0, 0)")

    text = ada.main.locator("#about-ace-of-swords").bounding_box()
    assert text["y"] + text["height"] <= ada.main.locator(".paddle").bounding_box()["y"]
    expect(ada.main.get_by_role("button", name="Open at 4")).to_be_in_viewport(ratio=1)
