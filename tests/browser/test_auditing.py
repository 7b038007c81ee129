"""An auditor finds a duplicate, traces a loss of Status, marks her place and comes back."""

import pytest
from playwright.sync_api import expect

from tests.desk.checks.steps import award, punish

pytestmark = pytest.mark.needs("chromium")


def test_an_auditor_checks_a_character_and_later_sees_only_what_is_new(visit, game):
    ada = game.character(acknowledged=True, traits={"Status": 2})
    harpy = game.character("Odile", player=None, acknowledged=True)
    award(game, 3, ada)
    award(game, 3, ada, reason="From my notes")
    punish(game, harpy, ada, game.character("Bea", player=None))

    auditor = visit().sign_in(game.auditor)
    auditor.sees("1 new")
    auditor.follow("Duplicate awards")
    auditor.sees("Ada already had 3 XP for Story")
    auditor.follow("See entry")
    auditor.sees("The vigil")

    auditor.go("Audit", "Status")
    auditor.sees("Stripped", "By Odile (Harpy)", "On the word of Storyteller")
    auditor.follow("The boon that was cited")
    auditor.sees("major boon", "Punished")

    auditor.go("Audit", "Checked")
    auditor.field("Mark Ada").check()
    auditor.fill({"Note": "Asked about the vigil."})
    auditor.press("Mark as checked")
    auditor.follow("Ada")
    auditor.sees("Nothing new", "Asked about the vigil.")

    award(game, 1, ada, reason="A late letter")
    auditor.open(auditor.page.url)
    auditor.sees("A late letter")
    expect(auditor.main).not_to_contain_text("From my notes")
    auditor.press("Take the mark back")
    auditor.sees("Not checked", "From my notes")
