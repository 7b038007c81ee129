"""A player gives her word and applies her cards; a storyteller refunds a useless one."""

import pytest

from sheets.characters.reading import traits_of
from tests.karma.cards.steps import tokens, wins, with_cards

pytestmark = pytest.mark.needs("chromium")


def test_won_cards_are_chosen_previewed_applied_and_refunded(visit):
    game = with_cards("karmic")
    ada = game.character(traits={"Stealth": 2, "Drive": 1, "Edge": 6})
    names = ("Eight of Swords", "Page of Cups", "The Empress", "The Fool")
    *_, useless = [wins(game, ada, name) for name in names]

    her = visit().sign_in(game.player)
    her.open(game.url("karma_deck"))
    her.sees("+1 to a Physical skill that she used this chapter.")
    her.open(game.url("karma_used", ada.pk))
    her.field("Stealth").check()
    her.field("Drive").check()
    her.fill({"How she used it": "Over the customs-house roof"})
    her.press("She used these")
    her.press("Take back Drive")

    her.open(game.url("home"))
    her.follow("Ada has Eight of Swords to apply")
    her.page.get_by_label("Stealth Used, by her word").check()
    her.press("Preview")
    her.sees("2 → 3")
    her.press("Apply the card")
    her.sees("Stealth 2 → 3, used this chapter by her word")

    her.open(game.url("home"))
    her.follow("Ada has Page of Cups to apply")
    her.page.get_by_label("Drive").check()
    her.fill({"Its field": "Boats"})
    her.press("Preview")
    her.press("Apply the card")

    her.open(game.url("home"))
    her.follow("Ada has The Empress to apply")
    her.page.get_by_label("Night Eyes").check()
    her.press("Preview")
    her.field("I give my word that she used Night Eyes this chapter").check()
    her.press("Apply the card")
    assert {("basic", "Night Eyes"), ("specialties", "Drive: Boats")} <= traits_of(ada).keys()

    staff = visit(laptop=True, theme="light").sign_in(game.storyteller)
    staff.open(game.url("prize", useless.pk))
    staff.sees("No legal choice", "Edge 7 is over the limit of 6")
    staff.follow("Refund it")
    staff.fill({"Reason": "She is at her limit"})
    staff.press("Refund 1 token")
    staff.sees("Refunded")
    assert tokens(game.player) == 1
