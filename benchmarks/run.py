"""One run: open a database of each size, measure, and print."""

import platform

import django

from benchmarks import night, pages, report
from benchmarks.databases import ON_POSTGRES, opened
from benchmarks.history import Size

# A night takes as long as dozens of pages.
PAGES_TO_A_NIGHT = 5


def run(size: Size, *, repeats: int, cached: bool, one_connection: bool) -> None:
    tenfold = Size(10 * size.characters, size.nights)
    with opened(size, keep=cached) as usual, opened(tenfold, keep=cached) as large:
        if one_connection and not ON_POSTGRES:
            for database in (usual, large):
                database.connection.close()
                database.connection.settings_dict["CONN_MAX_AGE"] = None
        version = ".".join(map(str, usual.connection.get_database_version()))
        print(
            f"{usual.connection.display_name} {version}, {_connections(one_connection)}; "
            f"Python {platform.python_version()}, Django {django.__version__}.\n"
            f"{size.characters:,} and {tenfold.characters:,} characters, {size.nights:,} nights; "
            f"medians of {repeats} requests.\n"
        )
        for line in report.pages(pages.measure(usual, large, repeats)):
            print(line, flush=True)
        settled = night.measure(large, max(repeats // PAGES_TO_A_NIGHT, 1))
        print("", *report.night(settled), sep="\n")


def _connections(one_connection: bool) -> str:
    if ON_POSTGRES:
        return "pooled connections"
    return "one connection throughout" if one_connection else "a connection for each request"
