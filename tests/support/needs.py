"""`@pytest.mark.needs("postgres", "redis", "chromium")`: real parts that a test requires."""

import os
import shutil
from collections import Counter

import pytest


def chromium():
    named = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, named)), None)


PARTS = {
    "postgres": (
        lambda: os.environ.get("DATABASE_URL"),
        "PostgreSQL: set DATABASE_URL to a server where you may create databases",
    ),
    "redis": (lambda: os.environ.get("REDIS_URL"), "Redis: set REDIS_URL to a throwaway server"),
    "chromium": (chromium, "Chromium: install it, or set CHROMIUM to its path"),
}


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail if any test is skipped.")
    parser.addoption(
        "--without",
        action="append",
        default=[],
        choices=list(PARTS),
        help="Deselect the tests that need this part.",
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(*parts): postgres, redis or chromium")
    config.addinivalue_line("markers", "sqlite_only: left out of a run on PostgreSQL")
    config.pluginmanager.register(Skips(config))


class Skips:
    def __init__(self, config):
        self.config = config
        self.lacking = {}
        self.skipped = set()

    def pytest_collection_modifyitems(self, items):
        kept, left_out = [], []
        for item in items:
            parts = {part for mark in item.iter_markers("needs") for part in mark.args}
            unwanted = parts & set(self.config.getoption("without"))
            elsewhere = item.get_closest_marker("sqlite_only") and os.environ.get("DATABASE_URL")
            (left_out if unwanted or elsewhere else kept).append(item)
            if lacking := [PARTS[part][1] for part in sorted(parts) if not PARTS[part][0]()]:
                self.lacking[item.nodeid] = lacking
                item.add_marker(pytest.mark.skip(reason=f"needs {'; '.join(lacking)}"))
        items[:] = kept
        self.config.hook.pytest_deselected(items=left_out)

    def pytest_runtest_logreport(self, report):
        if report.skipped:
            self.skipped.add(report.nodeid)

    # A whole module can be skipped while it is being collected.
    pytest_collectreport = pytest_runtest_logreport

    def pytest_sessionfinish(self, session):
        if self.skipped and self.config.getoption("no_skips") and not session.exitstatus:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter):
        if not self.skipped:
            return
        say = terminalreporter.write_line
        terminalreporter.section("not run")
        wants = Counter(how for test in self.skipped for how in self.lacking.get(test, ()))
        for how, count in sorted(wants.items()):
            say(f"{count} skipped for want of {how}.")
        for test in sorted(self.skipped - set(self.lacking)):
            say(f"{test} was skipped; -rs shows why.")
        if self.config.getoption("no_skips"):
            say("With --no-skips, a skipped test fails the run.", red=True)
        else:
            say("On Debian, `bash .ci/run` installs all of these and runs every test.")
