"""The command line. It chooses the data folder before Django can open the real one."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from platformdirs import user_cache_path

USUAL = {"characters": 200, "nights": 365, "repeats": 75}
SMALL = {"characters": 20, "nights": 10, "repeats": 15}


def main() -> None:
    options = _options()
    with TemporaryDirectory(prefix="nightledger-benchmarks-") as scratch:
        start_django(Path(scratch) if options.small else options.cache)
        # These import models, which cannot be done any sooner.
        from benchmarks.history import Size
        from benchmarks.run import run

        run(
            Size(options.characters, options.nights),
            repeats=options.repeats,
            cached=not options.small,
            one_connection=options.one_connection,
        )


def _options() -> Namespace:
    parser = ArgumentParser(
        prog="python -m benchmarks",
        description="Time the pages and the night, on PostgreSQL if DATABASE_URL is set.",
    )
    add = parser.add_argument
    add("--small", action="store_true", help="A short run that leaves nothing behind.")
    add("--characters", type=positive, help="At the usual size; the large is ten times as many.")
    add("--nights", type=positive, help="Nights of history, at both sizes.")
    add("--repeats", type=positive, help="Timed requests for each page.")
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


def start_django(folder: Path) -> None:
    # Nothing of a real installation may be reached: not its folder, its broker or its mail.
    for name in list(os.environ):
        if name.startswith(("NIGHTLEDGER_", "EMAIL_", "REDIS_")):
            del os.environ[name]
    os.environ["NIGHTLEDGER_DATA"] = str(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.settings"
    django.setup()


if __name__ == "__main__":
    main()
