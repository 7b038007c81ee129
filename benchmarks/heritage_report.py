"""A run of Heritage games as Markdown, and the targets that it misses."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from benchmarks.heritage_games import Tally
from heritage.cards.rules.kinds import Box

LEAST_SHARE, MOST_SHARE, LEAST_OVER_RANDOM = 0.15, 0.35, 0.8


@dataclass
class Run:
    """A part that was not played is left empty, and is not judged."""

    # By the number of players.
    tables: dict[int, Tally] = field(default_factory=dict)
    campaigns: list[Tally] = field(default_factory=list)
    duels: Tally = field(default_factory=Tally)
    duels_won: int = 0

    @property
    def among_computers(self) -> list[Tally]:
        return [*self.tables.values(), *self.campaigns]

    @property
    def faults(self) -> list[str]:
        return [fault for tally in (*self.among_computers, self.duels) for fault in tally.faults]


def uses(tallies: Iterable[Tally]) -> Counter[tuple[str, str]]:
    return sum((tally.uses for tally in tallies), Counter())


def unseen(box: Box, tallies: Iterable[Tally]) -> tuple[list[str], list[str]]:
    """The schemes never used, and the missions never fulfilled."""
    seen = uses(tallies)
    return (
        [key for key in box.schemes if not seen["scheme", key]],
        [key for key in box.missions if not seen["fulfil", key]],
    )


def misses(box: Box, run: Run) -> Iterator[str]:
    yield from run.faults
    if (four := run.tables.get(4)) and four.games:
        for clan, wins in sorted(four.clan_wins.items()):
            if not LEAST_SHARE <= (share := wins / len(four.scores[clan])) <= MOST_SHARE:
                yield (
                    f"{box.clans[clan].name} won {share:.1%} of four-player games, "
                    f"outside {LEAST_SHARE:.0%} to {MOST_SHARE:.0%}"
                )
    if run.duels.games and (share := run.duels_won / run.duels.games) < LEAST_OVER_RANDOM:
        yield f"The computer beat a random player in {share:.1%}, under {LEAST_OVER_RANDOM:.0%}"
    schemes, missions = unseen(box, run.among_computers)
    if not run.campaigns:
        schemes = [key for key in schemes if not box.schemes[key].locked]
        missions = [key for key in missions if key in box.generic_missions]
    if schemes:
        yield f"Never used: {', '.join(schemes)}"
    if missions:
        yield f"Never fulfilled: {', '.join(missions)}"


def lines(box: Box, run: Run) -> Iterator[str]:
    yield from _table(
        ["Players", "Games", *(clan.name for clan in box.clans.values()), "Wins by seat"],
        [_standings(box, seats, tally) for seats, tally in run.tables.items() if tally.games],
    )
    yield "Each clan's share of the games that it played in, and its mean score.\n"
    yield from _use_counts(box, uses(run.among_computers))
    if run.campaigns:
        yield from _table(
            ["Campaigns", "Games", "Claims", "Fulfilled", "Missions reached", "Schemes used"],
            [
                _campaigns(box, "The first", run.campaigns[:1]),
                _campaigns(box, f"All {len(run.campaigns)}", run.campaigns),
            ],
        )
    if games := run.duels.games:
        won = run.duels_won
        yield f"The computer beat a random player in {won:,} of {games:,} ({won / games:.1%})."
    played = (*run.among_computers, run.duels)
    yield (
        f"{sum(each.games for each in played):,} games and "
        f"{sum(each.moves for each in played):,} moves; stuck or illegal: {len(run.faults)}."
    )


def _standings(box: Box, seats: int, tally: Tally) -> list[object]:
    clans = (
        f"{tally.clan_wins[clan] / len(scores):.1%}, {fmean(scores):.1f}"
        if (scores := tally.scores.get(clan))
        else ""
        for clan in box.clans
    )
    by_seat = ", ".join(f"{tally.seat_wins[place] / tally.games:.0%}" for place in range(seats))
    return [seats, tally.games, *clans, by_seat]


def _use_counts(box: Box, seen: Counter[tuple[str, str]]) -> Iterator[str]:
    def listing(kind: str, keys: Iterable[str]) -> str:
        ordered = sorted(keys, key=lambda key: -seen[kind, key])
        return ", ".join(f"{key} {seen[kind, key]}" for key in ordered)

    for clan in (*box.clans, ""):
        whose = box.clans[clan].name if clan else "Other"
        keys = (key for key, scheme in box.schemes.items() if scheme.clan == clan)
        yield f"- {whose} schemes: {listing('scheme', keys)}"
    yield f"- Generic missions: {listing('fulfil', box.generic_missions)}"
    if any(kind == "claim" for kind, _ in seen):
        yield f"- Campaign missions: {listing('fulfil', _campaign_missions(box))}"
    yield ""


def _campaign_missions(box: Box) -> list[str]:
    return [key for key in box.missions if key not in box.generic_missions]


def _campaigns(box: Box, name: str, tallies: Sequence[Tally]) -> list[object]:
    seen, missions = uses(tallies), _campaign_missions(box)
    return [
        name,
        sum(tally.games for tally in tallies),
        sum(seen["claim", key] for key in missions),
        sum(seen["fulfil", key] for key in missions),
        f"{sum(bool(seen['fulfil', key]) for key in missions)} of {len(missions)}",
        f"{sum(bool(seen['scheme', key]) for key in box.schemes)} of {len(box.schemes)}",
    ]


def _table(titles: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    yield f"| {' | '.join(titles)} |\n{'|---' * len(titles)}|"
    yield from (f"| {' | '.join(map(str, row))} |" for row in rows)
    yield ""
