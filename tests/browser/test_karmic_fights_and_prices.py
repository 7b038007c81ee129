"""An initiative list on two screens, and a Background paid for in tokens."""

from playwright.sync_api import expect

from chronicle.journal.writing import open_entry
from combat.fights import services
from sheets.characters.reading import traits_of
from sheets.purchases.earning import earn
from sheets.tokens.services import grant_tokens
from tests.browser.scenes import at_the_tracker, hears, never_reloaded, order_of, tap
from tests.support.game import Game, fresh
from tests.support.serving import asgi_server, browser_context_args  # noqa: F401


def test_a_narrator_runs_the_list_while_a_player_spends_on_her_phone(visit, monkeypatch):
    monkeypatch.setattr(services, "draw", lambda sides: 4)
    game = Game("karmic", book="karmic")
    traits = {"Agility": 4, "Intuition": 3, "Edge": 2, "Potency": 1}
    ada = game.character("Ada", traits=traits, kind="vampire", revealed=True)
    fight = services.start(game.narrator, "The pier")
    services.enter(game.narrator, fight, [ada])
    narrator = at_the_tracker(visit, game.narrator, fight, laptop=True)
    hers = at_the_tracker(visit, game.player, fight)
    tap(narrator, "+ Guard")
    narrator.main.get_by_label("Initiative of Guard").fill("15")
    tap(narrator, "Set for Guard")
    narrator.check()
    tap(narrator, "Begin the first round")
    hears(hers, "Guard acts")
    order_of(hers, "Guard", "Ada")
    wounding = narrator.main.locator("#wounding")
    wounding.get_by_label("Levels").fill("2")
    tap(narrator, "Lethal", within=wounding)
    tap(narrator, "Next turn")
    hears(hers, "Your turn")
    tap(hers, "Spend 1 Power")
    tap(hers, "Spend 1 Edge")
    hers.sees("initiative 12: Agility 4, Intuition 3, the die 5")
    for each in (narrator, hers):
        each.check()
    tap(hers, "End my turn")
    narrator.sees("Round 2")
    ada = fresh(ada)
    assert (ada.blood, ada.willpower, ada.wounds.lethal) == (12, 1, 2)
    assert never_reloaded(hers) and not game.differences()


def test_a_player_pays_for_an_earned_background_in_tokens(visit):
    game, pilot = Game("karmic", book="karmic"), ("backgrounds", "Pilot")
    ada = game.character("Ada", kind="mortal")
    with open_entry(game.storyteller, "karma.grant", "Tokens") as entry:
        grant_tokens(entry, ada, 3)
    earn(game.storyteller, ada, pilot, reason="She landed the plane")
    hers = visit().sign_in(game.player)
    hers.open(game.url("sheet", ada.pk))
    hers.main.get_by_label("Her pages").get_by_role("link", name="Tokens").click()
    hers.sees("Earned, not yet paid")
    hers.check()
    hers.main.get_by_role("link", name="Pilot 1").click()
    hers.main.get_by_role("button", name="Ask for it at 2 tokens").click()
    hers.sees("holds 2 tokens")
    staff = visit(laptop=True).sign_in(game.storyteller)
    staff.open(game.url("queue"))
    staff.check()
    staff.main.get_by_role("button", name="Approve at 2 tokens").click()
    expect(staff.page.get_by_text("Approved for Ada: Pilot 1.")).to_be_visible()
    assert traits_of(ada)[pilot] == 1
