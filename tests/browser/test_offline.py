"""Her copy: read when the signal fails, and gone when it is no longer hers."""

from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from chronicle.members.services import remove
from sheets.items.cards import issue
from sheets.models import Character
from tests.browser.relay import signal_to
from tests.browser.visitor import DROPPED
from tests.support.waiting import until

pytestmark = pytest.mark.needs("chromium")

EVERYTHING_STORED = """async () => {
    let all = JSON.stringify(localStorage);
    for (const name of await caches.keys()) {
        for (const reply of await (await caches.open(name)).matchAll()) all += await reply.text();
    }
    return all;
}"""


@pytest.fixture
def signal(live_server):
    with signal_to(live_server.url) as relay:
        yield relay


@pytest.fixture
def browser_context_args(signal):
    return {"base_url": signal.url, "reduced_motion": "reduce", "timezone_id": "UTC"}


@pytest.fixture
def ada(game):
    her = game.character("Ada Quill", traits={"Auspex": 2})
    issue(game.storyteller, her, name="A brass key", secret="Opens the crypt", reason="Found")
    return her


@pytest.fixture
def phone(visit, game, ada):
    hers = visit(worker=True).sign_in(game.player)
    hers.excused = DROPPED
    until(lambda: holds(hers, "Ada Quill"))
    return hers


def holds(phone, text):
    return text in phone.page.evaluate(EVERYTHING_STORED)


def test_she_reads_her_sheet_without_signal_and_it_is_gone_after_sign_out(phone, signal, game, ada):
    page, sheet = phone.page, game.url("sheet", ada.pk)
    page.goto(sheet)
    phone.press("Spend a blood")
    until(lambda: holds(phone, "9 of 10"))
    assert signal.asked.count(f"GET {sheet}") == 2, "once to open it, and once after the tap"

    with signal.gone():
        page.reload()
        phone.is_at("Ada Quill")
        phone.sees("A copy from a moment ago", "9 of 10", "Auspex")
        expect(page.get_by_role("button", name="Spend a blood")).to_have_count(0)
        phone.follow("Cards")
        phone.sees("A brass key")
        phone.follow("Pass")
        expect(phone.main.locator("svg.qr")).to_be_visible()

        page.clock.set_fixed_time(datetime.now(UTC) + timedelta(hours=3, minutes=5))
        page.goto(game.url("roster"))
        phone.is_at("No answer from the server")
        phone.follow("Ada Quill")
        phone.sees("A copy from 3 hours ago", "Auspex")

    with signal.unavailable():
        phone.excused += ("503",)
        page.goto(game.url("roster"))
        phone.is_at("The server is down")
        phone.sees("This phone has signal", "Ada Quill")

    Character.objects.update(blood=4)
    page.goto(sheet)
    phone.sees("4 of 10")
    page.goto(game.url("more"))
    page.get_by_role("button", name="Sign out").click()
    phone.is_at("Come in from the dark")
    assert not holds(phone, "Ada Quill")
    with signal.gone():
        page.goto(sheet)
        phone.sees("Nothing is kept on this phone")
        phone.check()


def test_a_large_purse_does_not_run_into_the_next_figure(phone, signal, game, ada):
    page = phone.page
    with signal.gone():
        page.goto(game.url("sheet", ada.pk))
        phone.sees("A copy from a moment ago")
        purse = page.locator("dt:text-is('Purse') + dd")
        purse.evaluate("figure => figure.textContent = '$1,243,044.30'")
        assert purse.evaluate("figure => figure.scrollWidth <= figure.clientWidth")


def test_a_slow_page_is_waited_for_and_a_hanging_one_falls_back(phone, signal, game, ada):
    page, slow = phone.page, game.url("roster")
    with signal.hanging(slow):
        page.evaluate("address => { setTimeout(() => location.assign(address)) }", slow)
        # A second question shows that the worker took the first answer as a reason to wait.
        until(lambda: signal.asked.count("GET /healthz") == 2)
    phone.is_at("Characters")

    with signal.hanging():
        page.goto(game.url("sheet", ada.pk))
        phone.sees("A copy from", "Auspex")
    page.get_by_role("button", name="Go live").click()
    expect(page.get_by_role("button", name="Spend a blood")).to_be_visible()


def test_signing_out_without_signal_wipes_at_once_and_finishes_later(phone, signal, game):
    phone.page.goto(game.url("more"))
    with signal.gone():
        phone.page.get_by_role("button", name="Sign out").click()
        phone.sees("Your copy is wiped")
        assert not holds(phone, "Ada Quill")
    assert Session.objects.exists()

    phone.page.get_by_role("button", name="Try again").click()

    phone.is_at("Come in from the dark")
    assert not Session.objects.exists() and not holds(phone, "Ada Quill")


def test_the_copy_goes_when_it_is_no_longer_hers_to_keep(phone, signal, game):
    page, home = phone.page, game.url("home")

    def becomes(member):
        """With no signed-out page between, so that only the change of reader can do the wiping."""
        cookie = game.client(member).cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": cookie, "url": signal.url}])
        page.goto(home)

    game.character("Nils Oake", player=game.narrator)
    becomes(game.narrator)
    until(lambda: holds(phone, "Nils Oake"))
    assert not holds(phone, "Ada Quill")

    phone.excused = (*DROPPED, "404")
    remove(game.storyteller, game.narrator, reason="Moved away")
    page.goto(home)
    until(lambda: not holds(phone, "Nils Oake"))

    becomes(game.player)
    until(lambda: holds(phone, "Ada Quill"))
    Session.objects.all().delete()
    page.goto(home)
    until(lambda: not holds(phone, "Ada Quill"))

    becomes(game.player)
    until(lambda: holds(phone, "Ada Quill"))
    with signal.gone():
        page.clock.set_fixed_time(datetime.now(UTC) + timedelta(days=91))
        page.goto(home)
        phone.sees("Nothing is kept on this phone")
        assert not holds(phone, "Ada Quill")


def test_she_sees_what_is_kept_and_can_stop_it_and_the_app_is_installable(phone, game, ada):
    page = phone.page
    page.goto(game.url("more"))
    phone.follow("Without signal")
    phone.sees("A copy from a moment ago", "Ada Quill's cards", "1 card", "Your pass")
    errors = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {each["errorId"] for each in errors["installabilityErrors"]} == {"in-incognito"}

    phone.press("Stop keeping it")
    page.goto(game.url("sheet", ada.pk))
    page.goto(game.url("offline"))
    phone.sees("Nothing is kept on this phone, as you asked")
    assert not holds(phone, "Ada Quill")

    page.get_by_role("button", name="Keep a copy").click()
    phone.follow("Ada Quill")
    phone.sees("Auspex")


def test_over_plain_http_the_page_says_that_no_copy_can_be_kept(visit, signal, game):
    phone, hall = visit(worker=True), "http://hall.test"
    cookie = game.client(game.player).cookies["sessionid"].value
    phone.page.context.add_cookies([{"name": "sessionid", "value": cookie, "url": signal.url}])
    # The name is never looked up: each request for it is answered by the test's own server.
    phone.page.route(
        f"{hall}/**",
        lambda route: route.fulfill(
            response=phone.page.request.get(route.request.url.replace(hall, signal.url))
        ),
    )
    phone.excused = ("Cross-Origin-Opener-Policy",)

    phone.page.goto(hall + game.url("offline"))

    phone.sees("this address is plain HTTP")
    expect(phone.main.get_by_role("button")).to_have_count(0)


def test_going_back_after_sign_out_shows_nothing_of_hers(phone, game, ada):
    page, sheet = phone.page, game.url("sheet", ada.pk)
    for address in (sheet, "/accounts/", game.url("more")):
        page.goto(address)
    page.get_by_role("button", name="Sign out").click()
    phone.is_at("Come in from the dark")

    for address in ("/accounts/", sheet):
        page.evaluate("setTimeout(() => history.back())")
        page.wait_for_url(f"**/login/?next={address}")
