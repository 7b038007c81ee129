"""The command line. It chooses the data folder before Django can open the real one."""

import gc
import os
from argparse import ArgumentParser, Namespace
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from platformdirs import user_cache_path

from benchmarks.broker import own_redis

USUAL = {"characters": 200, "nights": 365, "repeats": 75}
SMALL = {"characters": 20, "nights": 10, "repeats": 15}
# By dotted path: they import models, which cannot be done until Django has started.
PARTS = {
    "pages": "benchmarks.floors:named",
    "linked": "benchmarks.floors:linked",
    "staged": "benchmarks.staged:table",
    "night": "benchmarks.night:table",
    "commands": "benchmarks.commands:table",
    "tap": "benchmarks.tap:table",
    "weight": "benchmarks.weight:table",
}


def main() -> None:
    options = _options()
    with (
        TemporaryDirectory(prefix="nightledger-benchmarks-") as scratch,
        own_redis() if os.environ.get("DATABASE_URL") else nullcontext("") as redis_url,
    ):
        start_django(Path(scratch) if options.small else options.cache, redis_url)
        from benchmarks.run import run

        run(options, [PARTS[name] for name in options.only or PARTS])


def _options() -> Namespace:
    parser = ArgumentParser(
        prog="python -m benchmarks",
        description="Measure the speed targets, on PostgreSQL if DATABASE_URL is set.",
    )
    add = parser.add_argument
    add("--small", action="store_true", help="A short run that leaves nothing behind.")
    add("--characters", type=positive, help="At the usual size; the large is ten times as many.")
    add("--nights", type=positive, help="Nights of history, at both sizes.")
    add("--repeats", type=positive, help="Timed requests for each page.")
    add("--only", action="append", choices=PARTS, help="Run this part; may be repeated.")
    add("--match", default="", help="Time only the pages and commands with this pattern.")
    add("--processor-time", action="store_true", help="Count this process's time alone.")
    add("--one-connection", action="store_true", help="Keep SQLite open between requests.")
    add(
        "--cache",
        type=Path,
        default=user_cache_path("nightledger-benchmarks", appauthor=False),
        help="Where SQLite databases are kept (%(default)s).",
    )
    parser.set_defaults(**(SMALL if parser.parse_args().small else USUAL))
    return parser.parse_args()


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def start_django(folder: Path, redis_url: str = "") -> None:
    # Nothing of a real installation may be reached: not its folder, its broker or its mail.
    for name in list(os.environ):
        if name.startswith(("NIGHTLEDGER_", "EMAIL_", "REDIS_")):
            del os.environ[name]
    os.environ["REDIS_URL"] = redis_url
    os.environ["NIGHTLEDGER_DATA"] = str(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.settings"
    # As `chronicle.cli` does.
    gc.set_threshold(10_000)
    django.setup()


if __name__ == "__main__":
    main()
