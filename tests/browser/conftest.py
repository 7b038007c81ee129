"""The system's Chromium, against a live server."""

import os
import shutil
from types import SimpleNamespace

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from chronicle.dice import source
from tests.browser.visitor import Visitor
from tests.support.needs import chromium

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
# The headless shell has no installer, and reports no reason why any page cannot be installed.
NEED_THE_WHOLE_BROWSER = {"test_offline.py"}

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def playwright(django_db_setup):
    """Not for the whole session: its event loop would be running under every later test."""
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as running:
        # Django takes that loop to mean that the test is async, and refuses to query.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield running
        connections.close_all()


@pytest.fixture(scope="module")
def browser(playwright, pytestconfig, request):
    headed = pytestconfig.getoption("--headed")
    whole = headed or request.path.name in NEED_THE_WHOLE_BROWSER
    shell = None if whole else shutil.which(os.environ.get("CHROMIUM_SHELL", ""))
    launched = playwright.chromium.launch(
        executable_path=shell or chromium(),
        headless=not headed,
        # Playwright turns off the cache in which a phone holds whole pages for Back.
        ignore_default_args=["--disable-back-forward-cache"] if whole else None,
        args=[
            "--disable-background-networking",
            # No page lives long enough to repay V8's optimising compilers.
            "--js-flags=--max-opt=1",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
        ],
    )
    yield launched
    launched.close()


@pytest.fixture
def browser_context_args(live_server):
    # Axe would otherwise measure contrast halfway through a fade.
    return {"base_url": live_server.url, "reduced_motion": "reduce", "timezone_id": "UTC"}


@pytest.fixture
def visit(transactional_db, new_context):
    """Makes visitors. A console error, sideways scroll or axe violation fails the test."""
    faults = []

    def visitor(*, laptop=False, theme="dark", worker=False):
        # Requests that a service worker answers are hidden from `page.route`.
        workers = "allow" if worker else "block"
        screen = LAPTOP if laptop else PHONE
        context = new_context(color_scheme=theme, service_workers=workers, **screen)
        return Visitor(context.new_page(), faults)

    yield visitor
    if faults:
        pytest.fail("\n".join(dict.fromkeys(faults)), pytrace=False)


@pytest.fixture
def faces(monkeypatch):
    """The faces that the server will roll next."""
    script = []
    monkeypatch.setattr(source, "secrets", SimpleNamespace(randbelow=lambda _: script.pop(0) - 1))
    return script
