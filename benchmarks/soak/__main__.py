"""The command line. It chooses the database before Django can open a real one."""

import os
import shutil
import signal
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import django

from benchmarks.soak.rig import assembled
from benchmarks.soak.waiting import Stuck


def main() -> None:
    options = _options()
    # The servers are in sessions of their own, so only the clean-up can end them.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda number, frame: sys.exit(128 + number))
    try:
        with assembled(sqlite=options.sqlite, webs=options.webs) as rig:
            os.environ.clear()
            os.environ.update(rig.environment)
            django.setup()
            from benchmarks.soak.run import run

            try:
                passed = run(rig, options)
            finally:
                if options.logs:
                    shutil.copytree(rig.logs, options.logs, dirs_exist_ok=True)
    except Stuck as stuck:
        sys.exit(f"soak: {stuck}")
    except KeyboardInterrupt:
        sys.exit(130)
    sys.exit(0 if passed else 1)


def _options() -> Namespace:
    parser = ArgumentParser(
        prog="python -m benchmarks.soak",
        description="Play a chronicle on servers of its own, break them, and check the books.",
    )
    add = parser.add_argument
    add("--sqlite", action="store_true", help="One serve process, with no PostgreSQL or Redis.")
    add("--players", type=int, default=100, help="From 2 to 500 (%(default)s).")
    add("--pause", type=float, default=20, help="A player's seconds between acts (%(default)s).")
    add("--seconds", type=float, default=90, help="Of play between the faults (%(default)s).")
    add("--webs", type=int, default=2, choices=range(1, 5), help="Web processes (%(default)s).")
    add("--limit", type=float, default=900, help="Seconds after which it fails (%(default)s).")
    add("--logs", type=Path, help="Copy the servers' logs to this folder.")
    options = parser.parse_args()
    if not 2 <= options.players <= 500:
        parser.error("--players must be from 2 to 500")
    if not (0 < options.pause <= 600 and 0 <= options.seconds < options.limit <= 86_400):
        parser.error("--pause must be above 0 and up to 600, and --seconds below --limit")
    return options


if __name__ == "__main__":
    main()
