"""From the court to the audit."""

import pytest

from tests.salon.offices.steps import broken_boon, kindred, traits
from tests.support.game import Game

pytestmark = pytest.mark.needs("chromium")


def test_a_harpys_player_strips_status_over_a_broken_boon_and_the_auditor_traces_it(visit):
    game = Game(book="live")
    kindred(game, "Ada", player=game.player)
    bea = kindred(game, "Bea", "Admired", "Trustworthy")
    boon = broken_boon(game, bea)

    storyteller = visit(laptop=True).sign_in(game.storyteller)
    storyteller.go("Salon")
    storyteller.follow("Harpy Vacant")
    storyteller.follow("Appoint")
    storyteller.fill({"Who takes office": "Ada", "Reason": "She hears everything"})
    storyteller.press("Appoint")
    storyteller.sees("Since 1 March 1994")

    harpy = visit().sign_in(game.player)
    harpy.go("Salon")
    harpy.sees("As Harpy", "Influential")
    harpy.follow("Strip for a broken boon")
    harpy.follow("Bea broke a major boon")
    harpy.sees("Bea's Status goes from 2 to 1", "It costs Ada nothing")
    harpy.field("Trustworthy").check()
    harpy.fill({"Her words": "Her word is wind."})
    harpy.press("Strip for a broken boon")
    harpy.is_at("The court")
    harpy.sees("Bea was stripped of Trustworthy", "by Ada (Harpy)")
    assert traits(bea) == ["Admired"]

    auditor = visit(laptop=True).sign_in(game.auditor)
    auditor.go("Audit", "Status")
    auditor.sees("Stripped: Trustworthy", "Harpy", "On the word of Player", "Her word is wind.")
    auditor.follow("Stripped: Trustworthy")
    auditor.sees("Harpy: Strip for a broken boon", f"boon no. {boon.pk}", "It relies on")
    auditor.sees("Appointed to office: Harpy")
    auditor.follow("A boon was declared broken")
    auditor.sees("She did not")
    auditor.go("Audit", "Status")
    auditor.follow("The boon that was cited")
    auditor.sees("Hid a body", "punished")
    assert not game.differences()
