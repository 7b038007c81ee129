"""An evening, from the calendar to the audit, against the real server."""

import pytest
from playwright.sync_api import expect

from combat.fights import services as fights
from desk.games.passes import door_path
from sheets.waiting import Waiting
from tests.browser.scenes import follow_live, never_reloaded, tap, unfold
from tests.sheets.beast.steps import held, vampire
from tests.support.evenings import opened
from tests.support.game import fresh, site_plan
from tests.support.serving import asgi_server, browser_context_args  # noqa: F401

pytestmark = pytest.mark.needs("chromium")


def test_an_evening(visit, game, faces):
    ada, other = vampire(game), game.member("other")
    bea, cy = (game.character(name, player=other) for name in ("Bea", "Cy"))
    game.town(site_plan("Club"))

    teller = visit(laptop=True).sign_in(game.storyteller)
    teller.go("Game")
    teller.sees("No game is planned")
    teller.follow("Plan a game")
    teller.fill({"Title": "Winter Court", "Place": "The hall"})
    teller.press("Put it on the calendar")

    player = visit().sign_in(game.player)
    player.follow("Winter Court")
    player.press("Coming")
    player.sees("1 coming")
    teller.press("Open the doors")
    follow_live(teller).sees("0 here", "1 more expected")
    player.go("Game", "Tonight")
    expect(follow_live(player).main.get_by_role("img", name="Your pass")).to_be_visible()

    # One narrator's camera opens her pass, while the storyteller taps names.
    narrator = visit().sign_in(game.narrator)
    teller.field("Find a name").fill("cy")
    narrator.open(door_path(game.narrator, game.player.pk))
    narrator.press("Check in as Ada")
    player.sees("You are checked in as Ada")
    teller.sees("1 here")
    expect(teller.main.locator("#list > li:visible")).to_have_count(1)
    tap(teller, "In as Cy")
    teller.field("Find a name").fill("")
    unfold(teller, "Add a walk-in").get_by_label("Her name").fill("Wren")
    tap(teller, "Check in the walk-in")
    teller.sees("3 here", "Wren")
    expect(teller.main.get_by_role("button", name="Undo")).to_have_count(0)
    tap(teller, "Undo the check-in", within=unfold(teller, "Wren"))
    teller.sees("2 here")
    teller.check()

    narrator.go("Game", "Tonight")
    follow_live(narrator).sees("Nobody needs a narrator", "Cy")
    player.fill({"Where you are": "The stairs", "What you need": "To break in"})
    tap(player, "Raise my hand")
    player.sees("You are next")
    narrator.sees("To break in", "The stairs")
    narrator.check()
    tap(narrator, "I'll go")
    player.sees("Narrator is on the way")
    player.check()
    tap(narrator, "Done")
    player.sees("Need a narrator?")
    assert never_reloaded(player)

    player.go("Downtime", "The Rounds")
    player.field("Search the town").fill("Club")
    player.press("Search")
    player.click(player.main.get_by_role("table").get_by_role("link", name="Club"))
    player.follow("Steal from here")
    player.fill({"What she is after": "The members' book"})
    player.press("Break in, and note the sin")
    fights.start(game.narrator, "On the roof")
    narrator.sees("1 sin for Session's End", "On the roof")
    assert never_reloaded(narrator)

    teller.follow("Session's End")
    teller.sees("Theft at Club", "Conscience: 3 dice at difficulty 8", "Still in progress")
    teller.fill({"Ada, Blood": "4", "Ada, Extra XP": "2", "Ada, What for": "The break-in"})
    teller.follow("Door")
    teller.follow("Session's End")
    expect(teller.field("Ada, What for")).to_have_value("The break-in")
    teller.press("Preview")
    teller.sees("Nothing has been changed yet", "Blood 10 → 4", "4 XP in all")
    faces += [2, 3, 4]
    teller.press("End the session")
    teller.sees("The session has ended", "Humanity falls to 6")
    teller.press("Preview")
    teller.sees("there is nothing here to add")
    narrator.sees("The session has ended")

    auditor = visit(laptop=True).sign_in(game.auditor)
    auditor.follow("All XP")
    auditor.sees("Awarded 1 XP", "Awarded 2 XP", "Winter Court: The break-in")
    assert [fresh(each).xp_earned for each in (ada, bea, cy)] == [3, 0, 1]
    assert (fresh(ada).blood, held(ada, "Humanity"), game.differences()) == (4, 6, [])


def test_a_paged_sessions_end_keeps_what_was_typed(visit, game, monkeypatch):
    for limit in ("MOST_UNPAGED", "LINES_TO_A_PAGE"):
        monkeypatch.setattr(f"desk.closing.hall.{limit}", 1)
    ada, bea = vampire(game), vampire(game, "Bea", player=game.member("other"))
    evening = opened(game, ada, bea)
    teller = visit().sign_in(game.storyteller)
    teller.open(game.url("session_end", evening.pk))
    teller.fill({"Ada, Blood": "4"})
    teller.press("Next →")
    teller.sees("page 2 of 2", "Typed on other pages")
    teller.press("← Previous")
    teller.sees("page 1 of 2")
    teller.press("On to page 2 →")
    teller.sees("page 2 of 2", "Typed on other pages")
    teller.fill({"Bea, Blood": "5"})
    teller.check()
    teller.follow("Door")
    teller.follow("Session's End")
    expect(teller.field("Bea, Blood")).to_have_value("5")
    teller.press("Preview")
    teller.sees("Blood 10 → 4", "Blood 10 → 5")


def test_sessions_end_counts_only_filled_boxes_and_keeps_them_past_the_limit(visit, game, settings):
    cast = [vampire(game, f"Guest {n}", player=game.member(f"guest{n}")) for n in range(4)]
    teller = visit().sign_in(game.storyteller)
    teller.open(game.url("session_end", opened(game, *cast).pk))
    boxes = teller.page.locator("[data-closing] [name]").count()
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = boxes - 7 * len(cast) + 3
    teller.excused = ("400",)
    teller.fill({f"{her}, {box}": "1" for her in cast for box in ("Blood", "Bashing")})
    teller.press("Preview")
    expect(teller.messages).to_contain_text("more than one form can send, so nothing was saved")
    expect(teller.field("Guest 3, Blood")).to_have_value("1")
    teller.messages.get_by_role("button", name="Dismiss").click()
    teller.fill({f"{her}, {box}": "" for her in cast[1:] for box in ("Blood", "Bashing")})
    teller.press("Preview")
    teller.press("End the session")
    teller.sees("The session has ended")
    assert [fresh(her).blood for her in cast] == [1, 10, 10, 10]


def test_the_desk_folds_a_long_list_of_what_waits(visit, game, monkeypatch):
    botches = [Waiting(f"Botch {n}", "Old Town", game.url("home")) for n in range(20)]
    monkeypatch.setattr("desk.games.live_views.waiting_for", lambda member: botches)
    teller = visit().sign_in(game.storyteller)
    teller.open(game.url("game_desk", opened(game, vampire(game)).pk))
    shown = teller.main.get_by_role("link", name="Botch")
    expect(shown).to_have_count(3)
    teller.click(teller.main.get_by_text("17 more"))
    expect(shown).to_have_count(20)
    botches.pop()
    expect(teller.main.get_by_text("16 more")).to_be_visible(timeout=60_000)
    expect(shown).to_have_count(19)
