"""A newcomer on a phone plays a whole game against the computer, and begins the next."""

import random
from types import SimpleNamespace

from playwright.sync_api import expect

from heritage.engine.rules.play import Play
from heritage.matches import record
from heritage.matches.models import Vampire
from tests.browser.heritage_table import asked, choose_from, send, signed_in
from tests.browser.scenes import follow_live, never_reloaded
from tests.support.heritage import heritage_game
from tests.support.serving import asgi_server, browser_context_args  # noqa: F401

NAME = "Ysolde the Pale"


def play_a_game(ada):
    """She takes the cheapest recruit and the first answer. Each kind of step is checked once."""
    main, met, named = ada.main, set(), False
    while (step := asked(ada)) != "over":
        new = step not in met
        if step == "row":
            choose_from(ada, main.locator(".t-slot.ready").last, check=new)
        elif step == "scheme" and new:
            choose_from(ada, main.locator(".t-schemes .ready").first)
        elif step in ("scheme", "end"):
            send(ada, main.get_by_role("button", name="End turn"))
        elif step == "status":
            main.get_by_role("radio", name="Elevate").first.check()
            ada.field("Her new name").fill("Another" if named else NAME)
            ada.check()
            send(ada, main.get_by_role("button", name="Raise her"))
            named = True
        else:
            if new and step == "envoy":
                ada.check()
            send(ada, main.locator(".t-prompt .t-offer:visible").first)
        met.add(step)


def test_a_vampire_elevated_in_one_game_returns_elevated_in_the_next(visit, monkeypatch):
    dice = SimpleNamespace(randbelow=random.Random(11).randrange)
    monkeypatch.setattr(record, "secrets", dice)
    game = heritage_game()
    ada = signed_in(visit(), game, game.player)
    ada.page.goto(game.url("home"))
    ada.go("Game", "Heritage")
    ada.main.get_by_role("button", name="Learn against the computer").click()
    follow_live(ada).sees("Round 1 of 10", "How to play")

    play_a_game(ada)
    ada.sees("The game is over", "Final score", f"known from now on as {NAME}")
    ada.check()
    assert never_reloaded(ada)
    vampire = Vampire.objects.get(name=NAME)
    assert vampire.match.round == 10

    # Ada goes first, and her vampire lies on top of the deck.
    monkeypatch.setattr(dice, "randbelow", lambda sides: 0)
    monkeypatch.setattr(Play, "shuffled", lambda _, cards: sorted(cards, key=vampire.card.__ne__))
    ada.main.get_by_role("button", name="Play again").click()
    ada.sees("Game 2", "Round 1 of 10")
    follow_live(ada)
    assert asked(ada) == "row"
    choose_from(ada, ada.main.locator(".t-slot.ready").last)
    expect(ada.main.locator(".t-slot .h-elevated")).to_contain_text(NAME)
