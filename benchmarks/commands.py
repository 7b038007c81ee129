"""The commands that read or write a whole chronicle, against themselves at ten times the size."""

import csv
import io
import json
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median_low
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from django.core.management import call_command

from benchmarks.bench import Bench
from benchmarks.databases import ROOT, Database, copied
from benchmarks.history import SLUG
from benchmarks.report import head, judged, row
from benchmarks.timing import counts_processor_time
from chronicle.models import Member, Role
from desk.spreadsheets.writing import roster_csv
from sheets.characters.reading import characters_for
from sheets.models import Character

MOST_TIME, MOST_MEMORY = 12, 2
MB = 1_000_000
# Grapevine has sheets for live games only.
LIVE = "elysium"
READERS = {
    "audit": ["audit"],
    "backup": ["backup", "{file}"],
    **{
        f"export {form}": ["export", slug, "--format", form, "--output", "{file}"]
        for form, slug in {
            "csv": SLUG,
            "xlsx": SLUG,
            "json": SLUG,
            "gex": LIVE,
            "pdf": SLUG,
        }.items()
    },
}
IMPORT = "import"
STREAMED = ("audit", "backup")
# Each row starts two processes, which is most of what a small run would spend.
WHEN_SMALL = ("audit", "backup", "export gex", IMPORT)
# It takes minutes, so it runs only when `--match` finds it.
ON_REQUEST = "export pdf"
# The short runs are the ones that a hiccup can double.
RUNS_AT_THE_USUAL_SIZE = 3


class Cost(NamedTuple):
    # Seconds, without and with the start-up that is the same at any size.
    work: float
    whole: float
    # Bytes resident at the peak, and how many of those came after start-up.
    peak: int
    added: int


def table(bench: Bench) -> Iterator[str]:
    yield from head(
        "Command", "Seconds", "Growth", "With start-up", "Peak MB", "Growth", "MB above start-up"
    )
    runs = 1 if bench.small else min(bench.repeats, RUNS_AT_THE_USUAL_SIZE)
    for name in _wanted(bench):
        with TemporaryDirectory(prefix="nightledger-commands-") as scratch:
            usual = median_low(_measure(name, bench, Path(scratch), 1) for _ in range(runs))
            large = _measure(name, bench, Path(scratch), 10)
        yield row(
            f"`{name}`",
            f"{usual.work:.2f} → {large.work:.2f}",
            judged(round(large.work / usual.work, 1), MOST_TIME),
            f"{usual.whole:.1f} → {large.whole:.1f} s, {large.whole / usual.whole:.1f} ×",
            f"{usual.peak / MB:.0f} → {large.peak / MB:.0f}",
            judged(round(large.peak / usual.peak, 2), MOST_MEMORY if name in STREAMED else None),
            f"{usual.added / MB:.1f} → {large.added / MB:.1f}",
        )


def _wanted(bench: Bench) -> list[str]:
    names = [*READERS, IMPORT]
    if bench.match:
        return [name for name in names if re.search(bench.match, name)]
    return list(WHEN_SMALL) if bench.small else [name for name in names if name != ON_REQUEST]


def _measure(name: str, bench: Bench, scratch: Path, times: int) -> Cost:
    database, file = bench.usual if times == 1 else bench.large, scratch / f"{times}"
    if name != IMPORT:
        return _run(database, [each.format(file=file) for each in READERS[name]], scratch)
    count = times * bench.size.characters
    if not file.exists():
        _write_roster(database, count, file)
    with copied(bench.usual) as copy:
        call_command("new_chronicle", "empty", rulebook="table", stdout=io.StringIO())
        cost = _run(copy, ["import_file", "empty", str(file)], scratch)
        if (made := Character.objects.filter(chronicle__slug="empty").count()) != count:
            raise RuntimeError(f"A roster of {count} made {made} characters.")
    return cost


def _write_roster(database: Database, count: int, file: Path) -> None:
    """That many of the chronicle's sheets, as its own export writes them."""
    database.use()
    reader = Member.objects.filter(chronicle__slug=SLUG, role=Role.STORYTELLER).earliest("pk")
    rows = list(csv.reader(io.StringIO(roster_csv(reader, characters_for(reader)).decode())))
    with file.open("w", encoding="utf-8", newline="") as opened:
        csv.writer(opened).writerows(rows[: 1 + count])


def _run(database: Database, arguments: Sequence[str], scratch: Path) -> Cost:
    report, began = scratch / "report.json", perf_counter()
    subprocess.run(
        [sys.executable, "-m", "benchmarks.one_command", report, *arguments],
        cwd=ROOT,
        env=database.environment(),
        stdout=subprocess.DEVNULL,
        check=True,
    )
    whole, told = perf_counter() - began, json.loads(report.read_text())
    work = told["wall"]
    if counts_processor_time():
        work, whole = told["processor"], told["all_processor"]
    return Cost(work, whole, told["peak"], told["peak"] - told["at_start"])
