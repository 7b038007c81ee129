import pytest

from sheets.roster import ticking

pytestmark = pytest.mark.needs("chromium")


def test_ticks_survive_searches_for_those_who_are_not_listed(visit, game, monkeypatch):
    monkeypatch.setattr(ticking, "AT_ONCE", 1)
    for name in ("Ada", "Bea", "Cy"):
        game.character(name)
    teller = visit().sign_in(game.storyteller)
    teller.go("Characters")
    teller.follow("Award XP")
    for name in ("Cy", "Bea"):
        teller.field("Narrow the list").fill(name)
        teller.main.get_by_role("checkbox", name=name).check()
    teller.field("Narrow the list").fill("Zoe")
    teller.sees("Nobody matches that.")
    everyone = teller.main.get_by_role("checkbox", name="Every player's character")
    everyone.check()
    teller.sees("Every player's character, and 2 ticked")
    everyone.uncheck()
    teller.sees("2 ticked")
    teller.check()
    teller.fill({"XP for each": "2", "Reason": "Played"})
    teller.press("Award it")
    teller.is_at("Characters")
    assert game.last_entry().lines.filter(field="xp_earned").count() == 2
