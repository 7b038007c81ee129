"""`@pytest.mark.needs("postgres", "redis", "chromium")`: real parts that a test requires."""

import os
import shutil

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


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(*parts): postgres, redis or chromium")


def pytest_collection_modifyitems(items):
    for item in items:
        for mark in item.iter_markers("needs"):
            for part in mark.args:
                present, how = PARTS[part]
                if not present():
                    item.add_marker(pytest.mark.skip(reason=f"needs {how}"))
