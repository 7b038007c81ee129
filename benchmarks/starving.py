"""Print how sixty hunters fare on standing orders: `python -m benchmarks.starving`."""

from argparse import ArgumentParser
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks.__main__ import positive, start_django


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.starving", description=__doc__)
    parser.add_argument("--seeds", type=positive, default=50, help="Seasons for each row.")
    parser.add_argument("--only", type=positive, help="Print just this row, counting from 1.")
    options = parser.parse_args()
    with TemporaryDirectory(prefix="nightledger-starving-") as scratch:
        start_django(Path(scratch))
        _print_table(options.seeds, options.only)


def _print_table(seeds: int, only: int | None) -> None:
    # These reach models by their imports, which cannot be done any sooner.
    from benchmarks import hunger
    from chronicle.rulebooks.shelf import rulebook

    book = rulebook("table")
    harder = book.model_copy(
        update={"hunting": book.hunting.model_copy(update={"crowding_most": 3})}
    )
    rows = (
        ("Nobody picks ground", book, hunger.never_picks, hunger.ORDINARY),
        ("Each picks any fief", book, hunger.picks_any_fief, hunger.ORDINARY),
        ("All pick among the 7 easiest", book, hunger.picks_an_easy_fief, hunger.ORDINARY),
        ("Nobody picks; all have 3 dice", book, hunger.never_picks, ((2, 1),)),
        ("Nobody picks; crowding up to +3", harder, hunger.never_picks, hunger.ORDINARY),
    )
    print(
        "| Cast | Seasons | Mean difficulty | Hunts missed | Ever wounded, mean | Worst season "
        f"| Seasons with a tenth wounded | Seasons with a torpor |\n{'|---' * 8}|"
    )
    for name, rules, habit, builds in rows[only - 1 : only] if only else rows:
        seasons = [hunger.simulate(rules, seed, habit, builds) for seed in range(seeds)]
        hunts = [difficulty for season in seasons for difficulty in season.difficulties]
        wounded = [season.wounded for season in seasons]
        figures = (
            name,
            seeds,
            f"{fmean(hunts):.1f}",
            f"{sum(season.misses for season in seasons) / len(hunts):.0%}",
            f"{fmean(wounded):.1f}",
            max(wounded),
            sum(count * 10 >= hunger.HUNTERS for count in wounded),
            sum(season.torpid > 0 for season in seasons),
        )
        print(f"| {' | '.join(map(str, figures))} |", flush=True)


if __name__ == "__main__":
    main()
