"""The shape of a rulebook. docs/rulebooks.md describes each setting."""

from functools import cached_property
from typing import Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from chronicle.rulebooks.chapters.advancement import Advancement
from chronicle.rulebooks.chapters.beast import Beast
from chronicle.rulebooks.chapters.blood import Blood
from chronicle.rulebooks.chapters.creation import Creation
from chronicle.rulebooks.chapters.diablerie import Diablerie
from chronicle.rulebooks.chapters.endings import Endings
from chronicle.rulebooks.chapters.equipment import Equipment
from chronicle.rulebooks.chapters.people import People
from chronicle.rulebooks.chapters.rolls import Rolls
from chronicle.rulebooks.setting import Table, setting


class Group(Table):
    """A list of traits on the sheet."""

    key: str
    title: str
    section: str
    style: Literal["dots", "named", "points"] = "dots"
    names: tuple[str, ...] = ()
    # What each merit or flaw is worth, or each ritual's level.
    points: dict[str, PositiveInt] = {}
    # A fixed group always lists every name, each starting at `start`.
    fixed: bool = False
    start: NonNegativeInt = 0
    # A number, or a column of the generation table.
    cap: PositiveInt | Literal["trait_max", "ability_max", "willpower_max"] | None = None
    cap_is_total: bool = False
    # Whether a roll or an edge can find these traits by name alone.
    rated: bool = True
    untrained: Literal["free", "harder", "barred"] = "free"
    kind: Literal["trait", "status", "influence"] = "trait"
    public: bool = False
    system: str | None = None


class Generation(Table):
    blood: PositiveInt
    per_turn: PositiveInt
    trait_max: PositiveInt
    ability_max: PositiveInt
    willpower_max: PositiveInt


class Clan(Table):
    disciplines: tuple[str, ...] = ()
    caps: dict[str, NonNegativeInt] = {}


class HealthLevel(Table):
    name: str
    dice: int = Field(default=0, le=0)
    effect: str = ""


class Rating(Table):
    """Where a named rating is found on a sheet that does not keep it under that name."""

    group: str
    # Without a name, the whole group is added up.
    name: str | None = None
    # Divided by this, rounding up.
    per: PositiveInt = 1


class Characters(Table):
    usual_generation: int
    lowest_player_generation: int
    generation_is_fixed: bool
    living_blood: PositiveInt
    predator_types: tuple[str, ...]


class Money(Table):
    monthly_income: tuple[NonNegativeInt, ...] = Field(min_length=1)  # dollars, by Resources
    lifestyle_percent: int = Field(ge=0, le=100)


class Night(Table):
    automatic: bool
    feeding: Literal["nightly", "per_game"]
    waking_blood: NonNegativeInt
    hunger_damage: NonNegativeInt
    warning_nights: NonNegativeInt
    risen_blood: NonNegativeInt
    risen_wounds: NonNegativeInt


class Renown(Table):
    thresholds: tuple[PositiveInt, PositiveInt, PositiveInt]
    xp: NonNegativeInt

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if list(self.thresholds) != sorted(self.thresholds):
            raise ValueError("thresholds must rise from Regular to Uncontested")
        return self


class Rounds(Table):
    difficulty: int = Field(ge=2, le=10)
    refused_at: int = Field(ge=3, le=11)
    notice_difficulty: NonNegativeInt
    notice_nights: NonNegativeInt
    notice_ceiling: int = Field(ge=2, le=10)
    fixture_divisor: PositiveInt
    fief_xp: NonNegativeInt
    renown: dict[int, Renown]


class Experience(Table):
    categories: tuple[str, ...] = Field(min_length=1)


class Rulebook(Table):
    title: str
    summary: str
    groups: tuple[Group, ...]
    generations: dict[int, Generation]
    clans: dict[str, Clan]
    health: tuple[HealthLevel, ...] = Field(min_length=2)
    ratings: dict[str, Rating] = {}
    # A Discipline that adds its rating to every pool with this Attribute.
    passive_dice: dict[str, str] = {}
    # Edges are written for dots; a trait kept on a shorter scale is multiplied to meet them.
    edge_scale: dict[str, PositiveInt] = {}
    characters: Characters
    money: Money
    night: Night
    rounds: Rounds
    experience: Experience
    creation: Creation = setting("Making a character")
    advancement: Advancement = setting("Spending experience")
    blood: Blood = setting("Blood")
    people: People = setting("Backgrounds in play")
    rolls: Rolls = setting("Rolls")
    beast: Beast = setting("The Beast")
    diablerie: Diablerie = setting("Diablerie")
    equipment: Equipment = setting("Equipment")
    endings: Endings = setting("Death and retirement")

    @cached_property
    def group(self) -> dict[str, Group]:
        return {group.key: group for group in self.groups}

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if len(self.group) != len(self.groups):
            raise ValueError("two groups share a key")
        for name, rating in self.ratings.items():
            if rating.group not in self.group:
                raise ValueError(f"{name} is read from {rating.group}, which is not a group")
        if self.characters.usual_generation not in self.generations:
            raise ValueError("the usual generation is not in the generation table")
        if self.night.risen_wounds >= len(self.health):
            raise ValueError("a vampire must rise from torpor above the last health level")
        return self
