"""An action, from a draft that cannot be lost to its released answer."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import Error, expect

from chronicle import clock
from downtime.filed import talk
from downtime.filed.models import ActionDraft, Filing
from downtime.periods.services import open_period
from tests.browser.visitor import Visitor
from tests.support.game import fresh
from tests.support.periods import closed, opened
from tests.support.waiting import until

pytestmark = pytest.mark.needs("chromium")

WORDS = "What she does"
BEGUN, TYPED = "She watches the depot", "She watches the depot, and follows the grey van."
ANSWER = "The van stops at the chapel."


def begin(player):
    player.go("Downtime", "Actions")
    player.follow("Write an action")
    return player


def kept_on(visitor):
    return visitor.page.evaluate("Object.values(localStorage).join()")


def test_a_draft_outlives_a_dropped_connection_and_its_answer_waits_for_release(visit, game, faces):
    ada = game.character()
    game.character("Bea", player=None)
    period = opened(game, "Spring")
    player = begin(visit().sign_in(game.player))
    player.fill({WORDS: BEGUN})
    player.sees("Draft saved")

    with player.offline():
        player.field("Investigate").check()
        player.fill({WORDS: TYPED, "A character it concerns": "Bea"})
        player.sees("Saved on this device only")
        # The last save of a page that is closing outlives Chromium's pretence of being offline.
        player.page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()); }")
        address = player.page.url
        with pytest.raises(Error, match="ERR_INTERNET_DISCONNECTED"):
            player.page.reload()
        player.page.close()
        assert ActionDraft.objects.get().typed["words"] == BEGUN
    player = Visitor(player.page.context.new_page(), player.faults)
    player.open(address)
    expect(player.field(WORDS)).to_have_value(TYPED)
    player.sees("Draft saved")
    assert not kept_on(player)
    player.press("File it")
    player.sees("Ada: investigate", TYPED, "Bea", "Awaiting release")

    talk.call_for_roll(game.storyteller, Filing.objects.get(), "Charisma")
    player.go("Home")
    player.follow("About Ada's action")
    player.fill({"Your reply": "She keeps her distance."})
    faces += [9, 8, 2]
    player.press("Roll 3 dice at difficulty 6")
    player.sees("2 successes")
    expect(player.field("Your reply")).to_have_value("She keeps her distance.")

    teller = visit(laptop=True).sign_in(game.storyteller)
    teller.follow("Answer 1 filed action")
    teller.open(game.url("answer_action", Filing.objects.get().pk))
    teller.sees(TYPED, "2 successes")
    effects = teller.page.locator("#effects")
    teller.click(effects.get_by_role("link", name="XP"))
    teller.field("XP").and_(effects.locator("input")).fill("1")
    teller.press("Attach")
    teller.sees("1 XP")
    teller.main.locator("textarea[name=answer]").fill(ANSWER)
    teller.click(teller.main.get_by_role("button", name="Ready, and go on").first)
    closed(game, period)

    player.page.reload()
    player.sees("The answer comes when Spring is released")
    assert ANSWER not in player.page.content() and "1 XP" not in player.page.content()
    assert fresh(ada).xp_earned == 0

    teller.open(game.url("release_period", period.pk))
    teller.press("Release it")
    player.page.reload()
    player.sees(ANSWER, "1 XP")
    assert fresh(ada).xp_earned == 1
    answer, action = (player.main.get_by_text(each).bounding_box() for each in (ANSWER, TYPED))
    assert answer["y"] < action["y"]
    player.fill({"Ask a follow-up question": "Who was driving?"})
    player.press("Send")
    player.sees("Staff have yet to answer")


def test_two_tabs_are_asked_which_version_to_keep(visit, game):
    game.character()
    opened(game)
    first = begin(visit().sign_in(game.player))
    second = Visitor(first.page.context.new_page(), first.faults)
    second.open(first.page.url)
    first.fill({WORDS: "From the first"})
    first.sees("Draft saved")
    second.fill({WORDS: "From the second"})
    second.sees("Two versions", "From the first")
    assert ActionDraft.objects.get().typed["words"] == "From the first"
    second.press("Keep both")
    second.sees("Draft saved")
    assert ActionDraft.objects.get().typed["words"] == "From the second\n\nFrom the first"


def test_a_save_that_crosses_a_refused_filing_is_not_taken_for_another_tabs(visit, game):
    game.character()
    opened(game)
    player = begin(visit().sign_in(game.player))
    page, held = player.page, []

    def caught(word):
        def sent():
            page.title()  # Routes are handed over only during a call to the browser.
            return [each for each in held if f"do={word}" in each.request.post_data]

        return until(sent)[0]

    page.route(page.url, lambda route: held.append(route))
    player.fill({WORDS: TYPED})
    page.get_by_role("button", name="File it").click()
    filing, saving = caught("file"), caught("keep")
    refused = filing.fetch()
    saving.fulfill(response=saving.fetch())
    filing.fulfill(response=refused)
    player.sees("Kind of action: Choose one")
    player.field("Investigate").check()
    page.unroute(page.url)
    player.press("File it")
    player.sees("Ada: investigate", TYPED)


def test_text_left_on_a_shared_phone_comes_back_to_its_author_alone(visit, game):
    other = game.member("other")
    game.character()
    game.character("Bea", player=other)
    opened(game)
    phone = begin(visit().sign_in(game.player))
    with phone.offline():
        phone.fill({WORDS: TYPED})
        phone.sees("Saved on this device only")
        phone.page.context.clear_cookies()
        phone.page.goto("about:blank")
    phone.sign_in(other).go("Downtime", "Actions")
    expect(phone.main).not_to_contain_text(TYPED)
    phone.follow("Write an action")
    expect(phone.field(WORDS)).to_have_value("")
    phone.page.context.clear_cookies()
    phone.sign_in(game.player).go("Downtime", "Actions")
    phone.sees(TYPED, "just saved from this device")
    assert ActionDraft.objects.get().author == game.player
    assert not kept_on(phone)


@pytest.mark.browser_context_args(timezone_id="Asia/Tokyo")
def test_the_deadline_shows_in_the_readers_own_zone(visit, game):
    game.character()
    day = clock.now().date() + timedelta(days=5)
    open_period(game.storyteller, "Spring", datetime(day.year, day.month, day.day, 22, tzinfo=UTC))
    player = visit()
    there = day + timedelta(days=1)
    deadline = f"{there:%A} {there.day} {there:%B %Y} at 07:00 GMT+9"
    player.sign_in(game.player).go("Downtime", "Actions")
    player.sees(deadline)
    player.follow("Write an action")
    player.sees(f"File it before {deadline}")
