"""The shape of the campaign's story. Its keys are stored, so none is renamed or removed."""

from dataclasses import dataclass
from functools import cached_property

from chronicle.figures import counted
from heritage.cards.rules.vocabulary import Strict


@dataclass(frozen=True, kw_only=True)
class Spoils(Strict):
    # Characters, clan schemes and boons, for everyone.
    unlocks: tuple[str, ...] = ()
    # For her own envelope: schemes, and Power for her leader at the start of every game.
    schemes: tuple[str, ...] = ()
    power: int = 0


@dataclass(frozen=True, kw_only=True)
class Deed(Spoils):
    """What fulfilling a mission means to the campaign. Its card says what it does in the game."""

    points: int
    tags: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Chain(Spoils):
    name: str
    missions: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Option(Spoils):
    label: str
    # Read once it has been chosen.
    outcome: str
    removes: tuple[str, ...] = ()
    # It takes the free place in the next chapter's first game.
    mission: str = ""


@dataclass(frozen=True)
class Game(Strict):
    title: str
    year: str
    intro: str
    missions: tuple[str, ...]


@dataclass(frozen=True)
class Chapter(Strict):
    title: str
    years: str
    intro: str
    games: tuple[Game, ...]
    question: str
    options: dict[str, Option]


@dataclass(frozen=True)
class Tag(Strict):
    name: str
    # For a player who has more of this tag than of any other.
    epithet: str


@dataclass(frozen=True)
class Story(Strict):
    chapters: tuple[Chapter, ...]
    deeds: dict[str, Deed]
    chains: dict[str, Chain]
    tags: dict[str, Tag]
    # By clan: the scheme that affinity earns.
    favours: dict[str, str]

    @cached_property
    def games(self) -> tuple[Game, ...]:
        return tuple(game for chapter in self.chapters for game in chapter.games)

    @cached_property
    def options(self) -> dict[str, Option]:
        return {key: each for chapter in self.chapters for key, each in chapter.options.items()}

    def games_of(self, chapter: int) -> range:
        """Chapters and games are both numbered from 1."""
        before = sum(len(each.games) for each in self.chapters[: chapter - 1])
        return range(before + 1, before + len(self.chapters[chapter - 1].games) + 1)

    def chapter_of(self, game: int) -> int:
        return next(n for n in range(1, len(self.chapters) + 1) if game in self.games_of(n))

    def worth_of(self, mission: str) -> list[str]:
        """To the campaign, its points first. A generic mission is worth nothing to it."""
        if not (deed := self.deeds.get(mission)):
            return []
        return [
            counted(deed.points, "campaign point"),
            *([", ".join(self.tags[tag].name for tag in deed.tags)] if deed.tags else []),
            *(f"Part of {each.name}" for each in self.chains.values() if mission in each.missions),
            *(["Unlocks a card"] if deed.unlocks or deed.schemes else []),
        ]

    def opens_chapter(self, game: int) -> bool:
        return game == self.games_of(self.chapter_of(game))[0]

    def closes_chapter(self, game: int) -> bool:
        return game == self.games_of(self.chapter_of(game))[-1]
