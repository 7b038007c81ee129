"""Two members and the computer at one table: a reaction armed, and one that asks."""

from playwright.sync_api import expect

from heritage.cards.box import the_box
from heritage.engine.rules.state import Kin
from heritage.matches.reading import place_of
from tests.browser.heritage_table import asked, choose_from, send, signed_in
from tests.browser.scenes import follow_live, never_reloaded
from tests.support.heritage import a_match, heritage_game, rig, to_turn_of
from tests.support.serving import asgi_server, browser_context_args  # noqa: F401

KEY, REACTION = "a-past-uncovered", "A Past Uncovered"


def a_table(*, live):
    """It is Bea's turn, and Ada holds a reaction to a recruit, with a scholar to lead it."""
    game = heritage_game()
    game.ada, game.bea = game.member("ada"), game.member("bea")
    match = to_turn_of(game.bea, a_match(game.ada, game.bea, computers=1, live=live))

    def change(state):
        seat = state.seats[place_of(game.ada, match)]
        scholar = next(key for key in state.deck if the_box().people[key].type == "scholarly")
        state.deck.remove(scholar)
        seat.line.append(Kin(scholar, seat.clan))
        for each in state.seats:
            each.hand, each.armed = [], {}
        seat.hand = [KEY]

    game.match = rig(match, change)
    return game


def at_the_table(visit, game, member, **options):
    visitor = signed_in(visit(**options), game, member)
    visitor.open(game.url("heritage_match", game.match.pk))
    return follow_live(visitor)


def set_reaction(ada, label):
    ada.click(ada.main.get_by_role("button", name=REACTION))
    send(ada, ada.main.locator(":popover-open").get_by_role("button", name=label).first)
    expect(ada.main.locator(":popover-open")).to_have_count(0)


def recruit(visitor):
    assert asked(visitor) == "row"
    choose_from(visitor, visitor.main.locator(".t-slot.ready").last)
    assert asked(visitor) == "envoy"
    send(visitor, visitor.main.get_by_role("button", name="Move no envoy"))


def test_in_a_live_game_a_reaction_stops_to_ask_her_while_the_others_watch(visit):
    game = a_table(live=True)
    ada = at_the_table(visit, game, game.ada)
    bea = at_the_table(visit, game, game.bea, laptop=True, theme="light")
    teller = at_the_table(visit, game, game.storyteller, laptop=True)
    set_reaction(ada, "Ask me")
    ada.sees("Asks you", "Bea's turn")

    recruit(bea)
    assert asked(ada) == "react"
    ada.check()
    for other in (bea, teller):
        other.sees("Ada is choosing")
        assert REACTION not in other.page.content()
    send(ada, ada.main.locator(".t-prompt .t-offer").first)
    for other in (bea, teller):
        other.sees(f"Ada answered with {REACTION}")
    bea.sees("Your turn", "End turn")
    assert all(never_reloaded(each) for each in (ada, bea, teller))


def test_in_a_slow_game_an_armed_reaction_answers_in_her_absence_and_she_is_called(visit):
    game = a_table(live=False)
    ada = at_the_table(visit, game, game.ada)
    assert "Ask me" not in ada.page.content()
    set_reaction(ada, "Arm it")
    ada.page.goto("about:blank")

    bea = at_the_table(visit, game, game.bea, laptop=True)
    recruit(bea)
    bea.sees(f"Ada answered with {REACTION}")
    send(bea, bea.main.get_by_role("button", name="End turn"))
    bea.sees("Ada's turn")

    ada.open(game.url("inbox"))
    ada.follow("it is your turn")
    ada.sees("Your turn", f"You answered with {REACTION}")
