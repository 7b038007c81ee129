"""Waiting for another thread or process to reach a state."""

import time

# Only ever spent by a test that is about to fail.
PATIENCE = 120


def until(condition, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return result
