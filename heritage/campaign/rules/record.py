"""All that a campaign remembers. Sheets, envelopes and unlocks are worked out from it."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Placing:
    """How one player finished one game."""

    player: int
    clan: str
    score: int
    # From 1. Tied players share the better place, and the next is left empty.
    rank: int
    points: int
    missions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Decided:
    # The chapter's winner, whoever spoke for her.
    player: int
    option: str


@dataclass(frozen=True)
class Record:
    # Each game's placings, by seat.
    games: tuple[tuple[Placing, ...], ...] = ()
    decisions: tuple[Decided, ...] = ()

    def placings(self, player: int | None = None) -> Iterator[Placing]:
        return (each for game in self.games for each in game if player in (None, each.player))

    @property
    def players(self) -> list[int]:
        return list(dict.fromkeys(each.player for each in self.placings()))

    def points_of(self, player: int) -> int:
        return sum(each.points for each in self.placings(player))

    def missions_of(self, player: int | None = None) -> list[str]:
        return [key for each in self.placings(player) for key in each.missions]
