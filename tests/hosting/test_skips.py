"""What a run says and does about the tests that it cannot run."""

import subprocess
import sys

import pytest

SUITE = """
import pytest

def test_plain(): pass

@pytest.mark.needs("postgres", "redis")
def test_hosted(): pass
"""


@pytest.fixture
def run_suite(empty):
    (empty.home / "test_suite.py").write_text(SUITE)

    def run(*options):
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
