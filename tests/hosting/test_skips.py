"""What a run says and does about the tests that it cannot run, or need not run again."""

import re
import subprocess
import sys

import pytest

SUITE = """
import pytest

def test_plain(): pass

@pytest.mark.needs("postgres", "redis")
def test_hosted(): pass
"""
# pytest-django's fixtures, by name only.
PASSES = """
import pytest

@pytest.fixture
def django_db_setup(): pass

@pytest.fixture
def _django_db_helper(django_db_setup): pass

def test_pure(): pass

def test_stored(_django_db_helper): pass

@pytest.mark.django_db
def test_marked(): pass

@pytest.mark.once
def test_single(_django_db_helper): pass

def test_late(request): request.getfixturevalue("_django_db_helper")
"""


@pytest.fixture
def run_suite(empty):
    def run(*options, suite=SUITE):
        (empty.home / "test_suite.py").write_text(suite)
        return subprocess.run(
            [sys.executable, "-m", "pytest", "-p", "tests.support.needs", *options],
            cwd=empty.home,
            env=empty.environment(CI="true", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"),
            capture_output=True,
            text=True,
        )

    return run


def test_a_bare_machine_passes_and_is_told_what_was_skipped_and_how_to_get_it(run_suite):
    done = run_suite()

    assert done.returncode == 0
    assert "1 skipped for want of PostgreSQL: set DATABASE_URL" in done.stdout
    assert "1 skipped for want of Redis: set REDIS_URL" in done.stdout


def test_with_no_skips_a_skipped_test_fails_the_run(run_suite):
    assert run_suite("--no-skips").returncode == 1


def test_a_test_deselected_by_its_part_is_not_a_skip(run_suite):
    done = run_suite("--no-skips", "--without=postgres")

    assert done.returncode == 0
    assert "1 passed, 1 deselected" in done.stdout


def test_the_second_pass_keeps_only_the_tests_that_use_the_database(run_suite):
    done = run_suite("-p", "tests.support.passes", "-v", "--again", suite=PASSES)

    assert re.findall(r"::test_(\w+) PASSED", done.stdout) == ["stored", "marked"]
    assert "2 passed, 3 deselected" in done.stdout


def test_a_test_that_the_second_pass_would_wrongly_leave_out_fails_the_first(run_suite):
    done = run_suite("-p", "tests.support.passes", suite=PASSES)

    assert "1 failed, 4 passed" in done.stdout
    assert "test_late - Failed: Mark this test django_db" in done.stdout
