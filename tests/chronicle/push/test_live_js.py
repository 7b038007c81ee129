"""live.js, in Chromium."""

import re
import threading

import pytest
from playwright.sync_api import expect

from chronicle.members.services import remove
from tests.browser.conftest import browser, playwright  # noqa: F401
from tests.support.serving import browser_context_args  # noqa: F401
from tests.support.waiting import PATIENCE, until

pytestmark = pytest.mark.needs("chromium")


def scene(news, *, form="act", above="", around="div", targets=("Ada", "Bram")):
    options = "".join(f"<option>{name}</option>" for name in targets)
    return f"""{above}<p data-announce>{news}</p><{around}>
    <details id="more"><summary>More</summary><form method="post" id="{form}">
    <input type="hidden" name="id" value="{news}"><input name="action" aria-label="Words">
    <textarea name="note" aria-label="Note">{news}</textarea>
    <input type="checkbox" name="blood" aria-label="Blood">
    <input type="radio" name="throw" value="rock" aria-label="Rock" checked>
    <input type="radio" name="throw" value="paper" aria-label="Paper">
    <select name="target" aria-label="Target">{options}</select>
    <button name="do" value="strike">Strike</button></form></details></{around}>"""


@pytest.fixture
def tab(asgi_server, new_context, session_of, game, board):
    board.html = scene("One")
    context = new_context()
    cookie = {"name": "sessionid", "value": session_of(game.player), "url": asgi_server.url}
    context.add_cookies([cookie])
    page, errors = context.new_page(), []
    page.on("pageerror", errors.append)
    page.clock.install()
    page.goto("/c/canyon/board/")
    expect(page.locator("[data-live-state]")).to_have_text("Live")
    page.get_by_text("More").click()
    yield page
    assert not errors


def shows(tab, news):
    expect(tab.locator("[data-announce]")).to_have_text(news)


def stop_the_clock(tab):
    tab.clock.pause_at(tab.evaluate("Date.now()") / 1000 + 10)


def test_a_push_keeps_what_she_is_in_the_middle_of(tab, board):
    words, target = tab.get_by_label("Words"), tab.get_by_label("Target")
    tab.get_by_label("Blood").check()
    tab.get_by_label("Paper").check()
    target.select_option("Bram")
    words.fill("hlf")
    words.evaluate("(box) => box.setSelectionRange(1, 1)")
    for news, change in (("Two", {"above": "<div>New</div>"}), ("Three", {"around": "section"})):
        board.show(scene(news, targets=("Cass", "Ada", "Bram"), **change))
        shows(tab, news)
        tab.keyboard.type("a")
    expect(words).to_have_value("haalf")
    expect(tab.get_by_label("Blood")).to_be_checked()
    expect(tab.get_by_label("Paper")).to_be_checked()
    expect(target).to_have_value("Bram")
    expect(tab.get_by_label("Note")).to_have_value("Three")
    expect(tab.locator("[data-live-announcer]")).to_have_text("Three")

    board.show(scene("Four", targets=("Ada",)))
    shows(tab, "Four")
    expect(target).to_have_value("")

    board.show(scene("Five", form="another"))
    shows(tab, "Five")
    expect(words).to_have_value("")
    expect(tab.get_by_label("Rock")).to_be_checked()


def test_after_a_drop_she_sees_the_true_state_until_she_is_removed(tab, board, game):
    state = tab.locator("[data-live-state]")
    tab.get_by_label("Words").fill("kept")
    tab.context.set_offline(True)
    expect(state).to_have_text("Reconnecting…")
    board.show(scene("Missed"))
    tab.context.set_offline(False)
    shows(tab, "Missed")
    expect(state).to_have_attribute("data-state", "live")
    expect(tab.get_by_label("Words")).to_have_value("kept")

    board.html = scene("Never pushed")
    tab.clock.fast_forward(40_000)
    shows(tab, "Never pushed")

    remove(game.storyteller, game.player)
    expect(state).to_contain_text("no longer have access")


def test_a_form_survives_a_refusal_and_a_lost_reply(tab, board):
    words, strike = tab.get_by_label("Words"), tab.get_by_role("button", name="Strike")
    refusal = tab.locator("[data-live-refusal]")
    words.fill("claws")
    board.reply = {"refusal": "<b>Not</b> yet."}
    strike.click()
    expect(refusal).to_have_text("<b>Not</b> yet.")

    tab.route("**/board/", lambda route: (route.fetch(), route.abort()), times=1)
    strike.click()
    expect(refusal).to_contain_text("The connection dropped")

    board.reply = {"html": scene("Struck")}
    strike.click()
    shows(tab, "Struck")
    expect(refusal).to_be_hidden()
    expect(words).to_be_hidden()
    expect(words).to_have_value("")
    refused, lost, retried = board.posts
    assert lost == retried
    assert (lost["action"], lost["do"], lost["live"]) == ("claws", "strike", "1")
    assert re.fullmatch("[0-9a-f]{32}", lost["once"]) and lost["once"] != refused["once"]

    # The stream never confirmed that reply, so the page asks again.
    shows(tab, "One")
    tab.get_by_text("More").click()
    board.reply = {"go": "/healthz"}
    strike.click()
    expect(tab).to_have_url("/healthz")


def test_a_slow_reply_blocks_a_second_tap_and_never_undoes_a_push(tab, board):
    gate, root = threading.Event(), tab.locator("[data-live]")
    board.meanwhile = lambda: gate.wait(PATIENCE)
    stop_the_clock(tab)
    tab.get_by_role("button", name="Strike").dblclick()
    expect(root).to_have_attribute("aria-busy", "true")
    until(lambda: board.posts)
    board.show(scene("Newer"))
    shows(tab, "Newer")
    gate.set()
    expect(root).not_to_have_attribute("aria-busy", "true")
    shows(tab, "Newer")
    assert len(board.posts) == 1


def test_a_tap_does_not_land_on_a_form_that_has_just_appeared(tab, board):
    strike = tab.get_by_role("button", name="Strike")
    stop_the_clock(tab)
    board.show(scene("Two", form="another"))
    shows(tab, "Two")
    strike.click(force=True)
    tab.clock.run_for(400)
    tab.get_by_label("Words").fill("meant")
    strike.click()
    expect(strike).to_be_hidden()
    assert [post["action"] for post in board.posts] == ["meant"]


OVERRULABLE = {"refusal": "Not her turn.", "overrule": True}


def press(tab, name):
    tab.get_by_role("button", name=name).click()


@pytest.fixture
def reason(tab, board):
    """The overrule form's box, filled in after a refusal."""
    box = tab.get_by_label("Reason")
    expect(box).to_be_hidden()
    board.reply = OVERRULABLE
    tab.get_by_label("Words").fill("claws")
    press(tab, "Strike")
    expect(tab.locator("[data-live-refusal]")).to_have_text("Not her turn.")
    box.fill("Surprise")
    return box


def test_overruling_sends_what_was_refused_again_with_a_reason(tab, board, reason):
    words = tab.get_by_label("Words")
    words.fill("changed since")
    board.show(scene("Two"))
    shows(tab, "Two")
    board.reply = {"html": scene("Struck")}
    reason.press("Enter")
    shows(tab, "Struck")
    refused, overruled = board.posts
    assert refused.pop("once") != overruled.pop("once")
    assert "overrule" not in refused
    assert overruled == refused | {"overrule": "Surprise"}
    for box in (words, reason):
        expect(box).to_be_hidden()
        expect(box).to_have_value("")
    expect(tab.locator("[data-live-refusal]")).to_be_hidden()
    expect(tab.locator("[data-live]")).to_be_focused()


def test_an_overruling_survives_a_lost_reply_and_can_itself_be_refused(tab, board, reason):
    refusal = tab.locator("[data-live-refusal]")
    tab.route("**/board/", lambda route: (route.fetch(), route.abort()), times=1)
    press(tab, "Overrule")
    expect(refusal).to_contain_text("The connection dropped")

    board.reply = {"refusal": "Say more.", "overrule": True}
    press(tab, "Overrule")
    expect(refusal).to_have_text("Say more.")
    expect(reason).to_have_value("Surprise")

    board.reply = {"refusal": "The fight is over."}
    press(tab, "Overrule")
    expect(refusal).to_have_text("The fight is over.")
    expect(reason).to_be_hidden()
    expect(tab.get_by_label("Words")).to_have_value("claws")
    _, lost, retried, last = board.posts
    assert lost == retried
    assert last["once"] != lost["once"]


def test_a_second_tap_does_not_overrule_twice(tab, board, reason):
    gate = threading.Event()
    board.reply, board.meanwhile = {}, lambda: gate.wait(PATIENCE)
    tab.get_by_role("button", name="Overrule").dblclick()
    gate.set()
    expect(reason).to_be_hidden()
    assert len(board.posts) == 2


def test_another_submission_withdraws_the_offer_to_overrule(tab, reason):
    tab.route("**/board/", lambda route: route.abort(), times=1)
    press(tab, "Strike")
    expect(tab.locator("[data-live-refusal]")).to_contain_text("The connection dropped")
    expect(reason).to_be_hidden()
    expect(reason).to_have_value("")


def test_dismissing_hides_the_refusal_and_the_offer(tab, board, reason):
    press(tab, "Leave it")
    expect(tab.locator("[data-live-refusal]")).to_be_hidden()
    expect(reason).to_be_hidden()
    expect(reason).to_have_value("")
    expect(tab.get_by_label("Words")).to_have_value("claws")
    assert len(board.posts) == 1


def test_a_form_that_sends_itself_loses_no_change_made_while_it_is_sending(tab, board):
    board.show(scene("Two").replace('id="act"', 'id="act" data-on-change'))
    shows(tab, "Two")
    gate = threading.Event()
    board.meanwhile = lambda: gate.wait(PATIENCE)
    tab.get_by_label("Blood").check()
    tab.get_by_label("Paper").check()
    with tab.expect_request(lambda request: b"paper" in (request.post_data_buffer or b"")):
        gate.set()
    expect(tab.locator("[data-live][aria-busy]")).to_have_count(0)
    assert [(each["blood"], each["throw"]) for each in board.posts] == [
        ("on", "rock"),
        ("on", "paper"),
    ]


def test_a_form_that_sends_itself_does_so_even_when_it_has_just_appeared(tab, board):
    stop_the_clock(tab)
    board.show(scene("Two", form="new").replace('id="new"', 'id="new" data-on-change'))
    shows(tab, "Two")
    expect(tab.get_by_role("button", name="Strike")).to_have_attribute("aria-disabled", "true")
    with tab.expect_response(lambda reply: reply.request.method == "POST"):
        tab.get_by_label("Blood").check()
    assert [each["blood"] for each in board.posts] == ["on"]
