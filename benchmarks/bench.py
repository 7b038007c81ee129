"""What each part of a run is given."""

from dataclasses import dataclass

from benchmarks.databases import Database
from benchmarks.history import Size


@dataclass(frozen=True)
class Bench:
    usual: Database
    large: Database
    size: Size
    repeats: int
    # A pattern for the names of the rows that are wanted.
    match: str
    # The run is only to show that the benchmarks work, so a part does as little as it can.
    small: bool
