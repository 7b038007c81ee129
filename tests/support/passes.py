"""CI runs the suite on PostgreSQL, then `--again` on SQLite, without what would only repeat."""

import pytest

WAYS_IN = {"django_db_setup", "live_server"}


def pytest_addoption(parser):
    parser.addoption(
        "--again",
        action="store_true",
        help="Leave out the checks that cannot depend on the database.",
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "once: the same on any database, so left out by --again")


def pytest_collection_modifyitems(config, items):
    if config.getoption("again"):
        config.hook.pytest_deselected(items=[item for item in items if only_repeats(item)])
        items[:] = [item for item in items if not only_repeats(item)]


def only_repeats(item):
    """pytest-django keeps a test from the database unless it asks by a fixture or the marker."""
    asks = WAYS_IN.intersection(item.fixturenames) or item.get_closest_marker("django_db")
    return not asks or item.get_closest_marker("once") is not None


def pytest_fixture_setup(fixturedef, request):
    # By `getfixturevalue` a test could ask too late for `--again` to know.
    if fixturedef.argname == "_django_db_helper":
        test = request.node
        if only_repeats(test) and not test.get_closest_marker("once"):
            pytest.fail("Mark this test django_db, or CI will run it on one database only.")
