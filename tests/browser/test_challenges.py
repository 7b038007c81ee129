"""Live-action challenges, in real browsers against the real server."""

import re

import pytest
from playwright.sync_api import expect

from combat.fights import services
from combat.fights.commands import obey
from combat.models import Fight
from sheets.models import Trait
from tests.browser.scenes import (
    at_the_tracker,
    follow_live,
    hears,
    never_reloaded,
    order_of,
    refusal,
    tap,
    unfold,
)
from tests.support.game import Game, fresh
from tests.support.serving import asgi_server, browser_context_args  # noqa: F401


@pytest.fixture
def game(transactional_db):
    return Game("live", book="live")


def traits(physical, social, mental, **others):
    return {"Quick": physical, "Witty": social, "Clever": mental, **others}


def declare(visitor, name, deed, target, *ticks, extra=None):
    form = unfold(visitor, re.compile(f"^{name}"), within=visitor.main.locator("#declaring"))
    form.get_by_label("Action").select_option(deed)
    form.get_by_label("Target").select_option(label=target)
    for tick in ticks:
        form.get_by_label(tick).check()
    if extra:
        form.get_by_label("In the extra phases").select_option(extra)
    tap(visitor, "Declare", within=form)


def plain_challenge(narrator, target, winner):
    """Three taps."""
    tap(narrator, f"Challenge {target}")
    tap(narrator, f"{winner} won")
    tap(narrator, "Settle it")


def test_the_round_of_remy_stephan_and_molikroth(game, visit):
    second = game.member("second")
    remy = game.character("Remy", generation=9, traits=traits(4, 4, 11, Thaumaturgy=1))
    game.character("Stephan", player=second, generation=9, traits=traits(9, 5, 5, Celerity=4))
    powers = {"Celerity": 2, "Presence": 1, "Ambidextrous": 1}
    demon = game.character(
        "Molikroth", player=None, generation=9, traits=traits(10, 8, 4, **powers)
    )

    narrator = visit(laptop=True).sign_in(game.narrator)
    narrator.go("Game", "Fights")
    narrator.fill({"Where is it?": "The crypt"})
    narrator.press("Start")
    follow_live(narrator)
    for name in ("Molikroth", "Remy"):
        narrator.fill({"A character": name})
        tap(narrator, "Add", exact=True)
    first = visit().sign_in(game.player)
    first.follow("You are in a scene: The crypt")
    follow_live(first)
    other = visit().sign_in(second)
    unfold(narrator, "QR code")
    other.open(narrator.main.locator("#invitation a").get_attribute("href"))
    other.press("Join as Stephan")
    follow_live(other)
    everyone = (narrator, first, other)
    narrator.sees("Stephan enters the scene")

    tap(narrator, "Begin round 1")
    hears(first, "Declare your action")
    first.check()
    declare(first, "Remy", "Thaumaturgy", "Molikroth")
    declare(other, "Stephan", "Weapon", "Molikroth", "Celerity", extra="Weapon")
    declare(
        narrator, "Molikroth", "Presence", "Remy", "Celerity", "off hand", extra="Claws or fangs"
    )
    tap(narrator, "Start the countdown")
    hears(first, "Your moment")
    hears(other, "Remy acts")

    tap(narrator, "Molikroth pre-empts Remy")
    tap(other, "Stephan pre-empts Molikroth")
    tap(narrator, "Molikroth pre-empts Stephan")
    expect(refusal(narrator)).to_contain_text("Only higher Celerity")
    narrator.check()
    narrator.page.get_by_role("button", name="Close").click()
    for each in everyone:
        order_of(each, "Stephan", "Molikroth", "Remy")
    expect(narrator.main.locator(".order .on")).to_have_text(["11", "11", "11"])

    # Stephan throws on his phone, and the narrator taps in Molikroth's sign.
    tap(other, "Challenge Molikroth")
    hears(first, "Stephan against Molikroth")
    corner = narrator.main.get_by_role("group", name="Molikroth, defender")
    tap(narrator, "Scissors", within=unfold(narrator, "Bid, bonuses", within=corner))
    other.sees("Has chosen")
    assert "throws scissors" not in other.page.content()
    for each in everyone:
        each.check()
    tap(other, "Paper")
    first.sees("Stephan throws paper. Molikroth throws scissors.")
    tap(other, "Accept the result")

    hears(narrator, "Molikroth acts")
    plain_challenge(narrator, "Remy", "Molikroth")
    tap(first, "Challenge Molikroth")
    tap(narrator, "Molikroth won")
    tap(first, "Retest: Willpower")
    tap(narrator, "Remy won")
    tap(narrator, "Settle it")

    for phase, actors in (
        ("Swiftness", ["Molikroth", "Stephan"]),
        ("Legerity", ["Stephan"]),
        ("Ambidexterity", ["Molikroth"]),
    ):
        for each in everyone:
            expect(each.main.locator(".call")).to_contain_text(phase)
            order_of(each, *actors)
        for name in actors:
            plain_challenge(narrator, "Remy" if name == "Molikroth" else "Molikroth", name)
    for each in everyone:
        expect(each.main.locator(".call")).to_contain_text("Round 2")
        assert never_reloaded(each)
    assert (fresh(remy).aggravated, fresh(remy).willpower, fresh(demon).lethal) == (2, 4, 2)
    assert not game.differences()


@pytest.fixture
def brawl(game):
    """Ada, who is the quicker, and a guard, at the top of the countdown."""
    ada = game.character("Ada", traits=traits(7, 3, 5, Brawl=2))
    fight = services.start(game.narrator, "The yard")
    services.enter(game.narrator, fight, [ada])
    obey(game.narrator, fight, {"do": "AddExtras", "who": "a guard"})
    for command in ("Begin", "Countdown"):
        obey(game.narrator, fight, {"do": command, "at": fresh(fight).state["round_stamp"]})
    return fight, ada


def test_a_phone_that_drops_returns_to_the_true_state(game, brawl, visit):
    narrator = at_the_tracker(visit, game.narrator, brawl[0], laptop=True)
    phone = at_the_tracker(visit, game.player, brawl[0])
    hears(phone, "Your moment")
    with phone.offline():
        expect(phone.page.locator("[data-live-state]")).to_have_text("Reconnecting…")
        plain_challenge(narrator, "Guard", "Ada")
        hears(phone, "Your moment")
    hears(phone, "Guard acts")
    phone.sees("Ada succeeds against Guard")
    assert never_reloaded(phone)


def test_a_tap_on_a_stale_screen_is_refused_gently(game, brawl, visit):
    fight, _ = brawl
    phone = visit().sign_in(game.player)
    # A stream that says nothing, as on a network that has quietly died.
    phone.page.route("**/stream/", lambda route: None)
    phone.open(game.url("fight", fight.pk))
    slot = fresh(fight).state["slots"][0]["id"]
    obey(game.narrator, fight, {"do": "Move", "slot": slot, "how": "Wait"})
    steps = fight.steps.count()
    tap(phone, "Challenge Guard")
    expect(refusal(phone)).to_contain_text("The scene had moved on")
    hears(phone, "Guard acts")
    assert fight.steps.count() == steps
    phone.page.unroute_all(behavior="ignoreErrors")


def test_a_narrator_alone_on_a_phone_undoes_and_overrules(game, brawl, visit):
    fight, ada = brawl
    narrator = at_the_tracker(visit, game.narrator, fight)
    screen = visit(laptop=True).sign_in(game.storyteller)
    screen.open(game.url("fight", fight.pk))
    screen.follow("Shared screen")
    tap(narrator, "Pass")
    plain_challenge(narrator, "Ada", "Guard")
    screen.sees("Guard succeeds against Ada")
    screen.check()
    spent = Trait.objects.filter(character=ada, spent__gt=0)
    assert (fresh(ada).bashing, spent.count()) == (1, 1)
    tap(narrator, "Undo")
    hears(screen, "Guard against Ada")
    assert (fresh(ada).bashing, spent.count()) == (0, 0)

    tap(narrator, "Rule for Ada", within=unfold(narrator, "a ruling"))
    expect(refusal(narrator)).to_contain_text("decided by the throw")
    narrator.fill({"Reason to overrule": "He slipped"})
    tap(narrator, "Overrule")
    narrator.sees("Ada wins, by the narrator's ruling", "He slipped")
    tap(narrator, "Settle it")
    tap(narrator, "End it now", within=unfold(narrator, "End the scene"))
    hears(screen, "The scene has ended")
    narrator.follow("The whole log")
    narrator.sees("Guard fails against Ada")
    assert not game.differences()


def test_a_challenge_by_itself_on_two_phones(game, visit):
    second = game.member("second")
    ada = game.character("Ada", traits=traits(3, 7, 5))
    game.character("Bram", player=second, traits=traits(3, 4, 5))
    narrator = visit().sign_in(game.narrator)
    narrator.go("Game", "Fights")
    narrator.follow("A single challenge")
    narrator.fill({"Challenger": "Bram", "Defender": "Ada"})
    narrator.field("With").select_option("social")
    narrator.press("Begin the challenge")
    follow_live(narrator)
    fight = Fight.objects.get()
    hers, his = (at_the_tracker(visit, each, fight) for each in (game.player, second))
    tap(his, "Rock")
    hers.sees("Has chosen")
    tap(hers, "Paper")
    his.sees("Ada wins the throw")
    tap(his, "Accept the result")
    hears(narrator, "It is settled")
    lost = Trait.objects.filter(spent__gt=0).values_list("character__name", "name")
    assert list(lost) == [("Bram", "Witty")]
    assert fresh(fight).over and fresh(ada).willpower == 5
