"""One run: open a database of each size, and print each part's table."""

import platform
from argparse import Namespace
from pkgutil import resolve_name

import django
from django.conf import settings

from benchmarks.bench import Bench
from benchmarks.databases import ON_POSTGRES, opened
from benchmarks.history import NOW, Size
from benchmarks.timing import count_processor_time
from chronicle import clock


def run(options: Namespace, parts: list[str]) -> None:
    if options.processor_time:
        count_processor_time()
    size = Size(options.characters, options.nights)
    tenfold = Size(10 * size.characters, size.nights)
    with (
        opened(size, keep=not options.small) as usual,
        opened(tenfold, keep=not options.small) as large,
        clock.stopped_at(NOW),
    ):
        if options.one_connection and not ON_POSTGRES:
            for database in (usual, large):
                database.connection.close()
                database.connection.settings_dict["CONN_MAX_AGE"] = None
        version = ".".join(map(str, usual.connection.get_database_version()))
        print(
            f"{usual.connection.display_name} {version}, {_connections(options.one_connection)}; "
            f"Python {platform.python_version()}, Django {django.__version__}.\n"
            f"{size.characters:,} and {tenfold.characters:,} characters, {size.nights:,} nights; "
            f"medians of {options.repeats} requests"
            f"{', in processor time' if options.processor_time else ''}."
        )
        bench = Bench(usual, large, size, options.repeats, options.match, options.small)
        for part in parts:
            print()
            for line in resolve_name(part)(bench):
                print(line, flush=True)


def _connections(one_connection: bool) -> str:
    if ON_POSTGRES:
        return f"pooled connections, {'with' if settings.REDIS_URL else 'without'} Redis"
    return "one connection throughout" if one_connection else "a connection for each request"
