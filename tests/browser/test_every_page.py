"""Every page in the guards' route table passes axe in both themes, and fits a phone."""

import os
import re
import shutil

import pytest
from django.conf import settings
from django.db import connection
from django.template.loader import render_to_string
from django.urls import reverse

from tests.browser.conftest import PHONE
from tests.browser.easel import Easel
from tests.guards.conftest import furnish
from tests.guards.house import undone
from tests.guards.routes import PAGES
from tests.guards.routes.row import SIGNED_OUT, STAFF
from tests.support.needs import chromium

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.once, pytest.mark.django_db]

# Of each kind of reader, the first whom a row admits sees the most.
KINDS = (STAFF, ("owner", "other_player"), SIGNED_OUT)
# These hide every part until a script has chosen which to show, so here all are shown.
UNVEILED_BY_SCRIPT = {"offline_reader"}
ERROR_PAGES = sorted(each.name for each in (settings.ASSETS / "templates").glob("[45]*.html"))


@pytest.fixture(scope="module")
def house(playwright, django_db_blocker):
    """After Playwright has started, since its event loop brings a new database connection."""
    with django_db_blocker.unblock(), undone():
        house = furnish()
        connection.check_constraints()
        if connection.vendor == "postgresql":
            connection.cursor().execute("ANALYZE")
        yield house


@pytest.fixture(scope="module")
def easel(playwright):
    """Not in the journeys' browser: this tab lives long enough to repay V8's compilers."""
    shell = shutil.which(os.environ.get("CHROMIUM_SHELL", ""))
    quiet = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    with playwright.chromium.launch(executable_path=shell or chromium(), args=quiet) as browser:
        yield Easel(browser.new_page(reduced_motion="reduce", **PHONE))


def readers_of(route):
    admitted = ([who for who in kind if who in route.get] for kind in KINDS)
    return [readers[0] for readers in admitted if readers]


def is_a_page(response):
    """Not a redirect, a download, a stream or a fragment."""
    return response.get("Content-Type", "").startswith("text/html") and "<html" in response.text


def shape_of(html):
    """The elements and classes within the frame, without their words and addresses."""
    return tuple(re.findall(r'</?\w+|class="[^"]*"', html[html.find("<main") :]))


def faults_at(easel, house, route, readers):
    pages = {}
    for who in readers:
        with undone():
            response = house.browser(who).get(route.url(house))
        wanted = route.get_status
        assert response.status_code in (wanted if type(wanted) is tuple else [wanted]), who
        if is_a_page(response):
            html = response.text
            if route.name in UNVEILED_BY_SCRIPT:
                html = html.replace(" hidden>", ">")
            pages.setdefault(shape_of(html), (who, html))
    return [f"{who}, {fault}" for who, html in pages.values() for fault in easel.faults_in(html)]


def row(name):
    return next(route for route in PAGES if str(route) == name)


def passes(faults):
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


@pytest.mark.parametrize("route", [each for each in PAGES if each.get_status != 302], ids=str)
def test_a_page_passes_for_staff_players_and_strangers(easel, house, route, settings):
    if route.prepare:
        route.prepare(house, settings)
    passes(faults_at(easel, house, route, readers_of(route)))


def test_the_narrators_and_the_auditors_own_home_pages_pass(easel, house):
    passes(faults_at(easel, house, row("home"), ["narrator", "auditor"]))


@pytest.mark.parametrize("template", ERROR_PAGES)
def test_an_error_page_passes(easel, template):
    passes(easel.faults_in(render_to_string(template)))


def test_a_refusal_within_a_chronicle_passes(easel, house):
    player = house.browser("owner")
    for url, status in (house.url("settings"), 403), (house.url("sheet", 10**9), 404):
        response = player.get(url)
        assert response.status_code == status
        passes(easel.faults_in(response.text))


def test_a_form_with_errors_passes(easel, house):
    response = house.browser("owner").post(reverse("account_change_password"))
    assert 'aria-invalid="true"' in response.text
    passes(easel.faults_in(response.text))


@pytest.mark.parametrize(
    ("planted", "found"),
    [
        ('<p style="color: #222">Dim</p>', "dark: color-contrast"),
        ('<p style="color: #ccc">Pale</p>', "light: color-contrast"),
        ("<details><summary>Folded</summary><input></details>", "dark: label"),
        ("<h6>Too deep</h6>", "dark: heading-order"),
        ('<p style="width: 400px">Wide</p>', "scrolls sideways"),
    ],
)
def test_a_planted_fault_is_found(easel, house, monkeypatch, planted, found):
    look = easel.faults_in
    monkeypatch.setattr(
        easel, "faults_in", lambda html: look(html.replace("</main>", f"{planted}</main>"))
    )
    [fault] = faults_at(easel, house, row("more"), ["owner"])
    assert fault.startswith(f"owner, {found}")
