"""Timing pieces of work against each other."""

from collections.abc import Callable, Sequence
from statistics import median
from time import perf_counter

# Does its work once, and returns the seconds that count.
Trial = Callable[[], float]


def seconds(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return perf_counter() - began


def medians(trials: Sequence[Trial], repeats: int) -> list[float]:
    """Run the trials in turn, so that whatever disturbs the machine disturbs them all."""
    _warm_up, *laps = ([trial() for trial in trials] for _ in range(1 + repeats))
    return [median(times) for times in zip(*laps, strict=True)]
