"""The system's Chromium, against a live server."""

import os
import shutil
from functools import cache
from pathlib import Path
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
# Only ever spent by a test that is about to fail.
PATIENCE_MS = 60_000

expect.set_options(timeout=PATIENCE_MS)


def while_only_browsers_run(fixture_name, config):
    """Playwright's event loop must not be left running under tests of other kinds."""
    here = Path(__file__).resolve().parent
    alone = all(Path(each).resolve().is_relative_to(here) for each in config.args)
    return "session" if alone else "module"


@pytest.fixture(scope=while_only_browsers_run)
def playwright(django_db_setup):
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as running:
        # Django takes that loop to mean that the test is async, and refuses to query.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield running
        launch.cache_clear()
        connections.close_all()


@cache
def launch(playwright, *, headed, whole):
    """Playwright closes its browsers as it stops."""
    shell = None if whole else shutil.which(os.environ.get("CHROMIUM_SHELL", ""))
    return playwright.chromium.launch(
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


@pytest.fixture(scope="module")
def browser(playwright, pytestconfig, request):
    headed = pytestconfig.getoption("--headed")
    whole = headed or request.path.name in NEED_THE_WHOLE_BROWSER
    launched = launch(playwright, headed=headed, whole=whole)
    yield launched
    for context in launched.contexts:
        context.close()


@pytest.fixture
def browser_context_args(live_server):
    # Axe would otherwise measure contrast halfway through a fade.
    return {"base_url": live_server.url, "reduced_motion": "reduce", "timezone_id": "UTC"}


@pytest.fixture
def visit(transactional_db, new_context, pytestconfig):
    """Makes visitors. A console error, sideways scroll or axe violation fails the test."""
    faults = []

    def visitor(*, laptop=False, theme="dark", worker=False):
        # Requests that a service worker answers are hidden from `page.route`.
        workers = "allow" if worker else "block"
        screen = LAPTOP if laptop else PHONE
        context = new_context(color_scheme=theme, service_workers=workers, **screen)
        context.set_default_timeout(PATIENCE_MS)
        # Axe's verdict on a page is the same whichever database is behind it.
        return Visitor(context.new_page(), faults, axe=not pytestconfig.getoption("again"))

    yield visitor
    if faults:
        pytest.fail("\n".join(dict.fromkeys(faults)), pytrace=False)


@pytest.fixture
def faces(monkeypatch):
    """The faces that the server will roll next."""
    script = []
    monkeypatch.setattr(source, "secrets", SimpleNamespace(randbelow=lambda _: script.pop(0) - 1))
    return script
