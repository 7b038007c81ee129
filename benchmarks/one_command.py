"""Run one of the product's commands, and write what it cost to a file.

python -m benchmarks.one_command REPORT COMMAND [options]
"""

import gc
import json
import re
import resource
import sys
from pathlib import Path
from time import perf_counter, process_time

import django
from django.core.management import call_command

STATUS = Path("/proc/self/status")


def main() -> None:
    report, *arguments = sys.argv[1:]
    # As `chronicle.cli` does.
    gc.set_threshold(10_000)
    django.setup()
    from chronicle.hosting.command import LedgerCommand
    from chronicle.hosting.database import prepare

    # What every command does first, whatever the size: load the routes, and check the schema.
    LedgerCommand().check()
    prepare()
    LedgerCommand.migrates_first = False
    at_start, wall, processor = _peak(), perf_counter(), process_time()
    call_command(*arguments)
    figures = {
        "wall": perf_counter() - wall,
        "processor": process_time() - processor,
        "all_processor": process_time(),
        "at_start": at_start,
        "peak": _peak(),
    }
    Path(report).write_text(json.dumps(figures))


def _peak() -> int:
    """The most memory that this process has had resident, in bytes."""
    # Linux starts `ru_maxrss` at the parent's figure, which would hide a small command's own.
    if STATUS.exists() and (found := re.search(r"VmHWM:\s*(\d+) kB", STATUS.read_text())):
        return 1024 * int(found[1])
    most = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return most if sys.platform == "darwin" else 1024 * most


if __name__ == "__main__":
    main()
