from playwright.sync_api import expect

from downtime.effects.models import Effect
from tests.browser.visitor import DROPPED
from tests.downtime.queue.steps import file
from tests.support.game import Game, fresh
from tests.support.periods import opened


def a_month():
    game = Game()
    period = opened(game, "Spring")
    ada, bea, cy = (game.character(name) for name in ("Ada", "Bea", "Cy"))
    return game, (
        file(ada, period, "She watches the station.", "Police"),
        file(bea, period, "She bribes the sergeant.", "Police"),
        file(cy, period, "She reads the registers."),
    )


def press(visitor, *keys):
    for key in keys:
        visitor.page.keyboard.press(key)
    visitor.check()


def is_open(visitor, name):
    expect(visitor.page.get_by_role("region", name=f"{name}'s action")).to_be_visible()


def test_a_storyteller_answers_a_month_without_a_mouse(visit):
    game, (adas, beas, cys) = a_month()
    teller = visit(laptop=True).sign_in(game.storyteller)
    keyboard = teller.page.keyboard
    teller.open(game.url("queue"))
    with teller.page.expect_navigation():
        teller.main.get_by_role("link", name="Answer 3 filed actions").press("Enter")
    teller.check()
    is_open(teller, "Ada")

    press(teller, "m")
    teller.sees("assigned to you")
    press(teller, "w")
    keyboard.type("Just jackdaws, and a man.")
    is_open(teller, "Ada")
    press(teller, "Escape", "j")
    is_open(teller, "Bea")
    press(teller, "k")
    teller.page.reload()
    expect(teller.field("Answer")).to_have_value("Just jackdaws, and a man.")

    press(teller, "e", "Enter")
    expect(teller.page.locator(".effect-form :focus")).to_be_visible()
    keyboard.type("1")
    press(teller, "Control+Enter")
    expect(teller.page.locator(".effect-list li")).to_have_count(1)
    press(teller, "w", "Control+Enter")
    is_open(teller, "Bea")

    press(teller, "n")
    is_open(teller, "Cy")
    press(teller, "a")
    keyboard.type("Which parish?")
    press(teller, "Control+Enter")
    teller.sees("1 of 3 ready", "1 waiting on players")

    press(teller, "n")
    with teller.page.expect_navigation():
        keyboard.press("c")
    press(teller, "w")
    keyboard.type("Each sees the other.")
    press(teller, "Tab", "Space", "Control+Enter")
    teller.sees("2 of 3 ready")
    assert fresh(adas).answer == "Just jackdaws, and a man.\n\nEach sees the other."
    assert (fresh(beas).ready, cys.messages.get().words) == (True, "Which parish?")
    assert Effect.objects.get().filing == adas

    press(teller, "?")
    teller.field("Use these keys").press("Space")
    teller.page.reload()
    press(teller, "j", "w")
    is_open(teller, "Bea")
    expect(teller.field("Answer")).not_to_be_focused()


def test_an_answer_typed_on_a_phone_outlives_a_dropped_connection(visit):
    game, (adas, _, _) = a_month()
    narrator = visit().sign_in(game.narrator)
    narrator.follow("Answer 3 filed actions")
    narrator.follow("She watches the station.")
    narrator.excused = DROPPED
    narrator.page.route("**/draft/", lambda route: route.abort())
    narrator.fill({"Answer": "Nobody comes."})
    narrator.sees("It is kept in this browser")
    narrator.page.reload()
    expect(narrator.field("Answer")).to_have_value("Nobody comes.")
    narrator.press("Ready, and go on")
    is_open(narrator, "Bea")
    assert fresh(adas).answer == "Nobody comes."
    assert narrator.page.evaluate("localStorage.length") == 0


def test_a_refusal_far_down_the_page_is_brought_into_view(visit):
    game, (adas, _, _) = a_month()
    teller = visit().sign_in(game.storyteller)
    teller.open(game.url("answer_action", adas.pk))
    press(teller, "r")
    teller.page.keyboard.type("Juggling")
    press(teller, "Enter")
    expect(teller.main.get_by_text("cannot roll “Juggling”")).to_be_in_viewport()


def test_a_filter_applies_as_soon_as_it_is_chosen(visit):
    game, _ = a_month()
    teller = visit(laptop=True).sign_in(game.storyteller)
    teller.open(game.url("action_queue"))
    teller.field("Which actions").focus()
    teller.field("Which actions").select_option("ready")
    teller.sees("No action matches")
    expect(teller.field("Which actions")).to_be_focused()
    assert "show=ready" in teller.page.url
