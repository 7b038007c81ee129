"""Check Heritage's soundness and balance by computer games: `python -m benchmarks.heritage`."""

import sys
from argparse import ArgumentParser, Namespace
from time import process_time

from benchmarks.__main__ import positive
from benchmarks.heritage_games import against_random, among_computers, campaign
from benchmarks.heritage_report import Run, lines, misses, unseen
from chronicle.rulebooks.shelf import rulebook
from heritage.campaign.book import the_story
from heritage.cards.box import the_box

# One game against a random player for so many among computers.
GAMES_TO_A_DUEL = 5


def main() -> int:
    options, box = _options(), the_box()
    run = measure(options.seed, options.games, options.campaigns, four_only=options.four_only)
    print(f"Seed {options.seed}; {process_time():.0f} s of one core.\n", *lines(box, run), sep="\n")
    missed = [f"**Missed.** {each}." for each in misses(box, run)]
    print(*missed or ["Every target is met."], sep="\n")
    return 1 if missed else 0


def measure(seed: int, games: int, campaigns: int, *, four_only: bool = False) -> Run:
    box, book, run = the_box(), rulebook("table"), Run()
    # Balance is judged on four players, so half of the games have four.
    quarter = games // 4
    sizes = {4: games} if four_only else {2: quarter, 3: quarter, 4: games - 2 * quarter}
    for seats, count in sizes.items():
        _begin(f"{count:,} games of {seats} players")
        run.tables[seats] = among_computers(box, book.heritage, seats, count, seed)
    if four_only:
        return run
    duels = max(games // GAMES_TO_A_DUEL, 1)
    _begin(f"{duels:,} games against a random player")
    run.duels, run.duels_won = against_random(box, book.heritage, duels, seed)
    # One campaign cannot reach every card, since each decision closes the other's road.
    for number in range(1, campaigns + 1):
        _begin(f"campaign {number}")
        run.campaigns.append(campaign(box, the_story(), book, number, seed))
        if not any(unseen(box, run.among_computers)):
            break
    return run


def _begin(part: str) -> None:
    print(f"{process_time():4.0f} s: {part}", file=sys.stderr)


def _options() -> Namespace:
    parser = ArgumentParser(prog="python -m benchmarks.heritage", description=__doc__)
    add = parser.add_argument
    add("--seed", type=int, default=1)
    add("--games", type=positive, default=1000, help="Custom games among computers (%(default)s).")
    add("--four-only", action="store_true", help="Play only those, and all with four players.")
    add(
        "--campaigns",
        type=positive,
        default=30,
        help="The most to play in search of every scheme and mission (%(default)s).",
    )
    return parser.parse_args()


if __name__ == "__main__":
    sys.exit(main())
