"""Timing pieces of work against each other."""

from collections.abc import Callable, Sequence
from statistics import median
from time import perf_counter, process_time

# Does its work once, and returns the seconds that count.
Trial = Callable[[], float]

_clock = perf_counter


def count_processor_time() -> None:
    """Steady on a busy machine, but blind to whatever a database server does."""
    global _clock
    _clock = process_time


def counts_processor_time() -> bool:
    return _clock is process_time


def seconds(work: Callable[[], object]) -> float:
    began = _clock()
    work()
    return _clock() - began


def medians(trials: Sequence[Trial], repeats: int) -> list[float]:
    """Run the trials in turn, so that whatever disturbs the machine disturbs them all."""
    _warm_up, *laps = ([trial() for trial in trials] for _ in range(1 + repeats))
    return [median(times) for times in zip(*laps, strict=True)]
