"""The shape of a rulebook. docs/rulebooks.md describes each setting."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from chronicle.rulebooks.chapters.advancement import Advancement
from chronicle.rulebooks.chapters.auction import Auction
from chronicle.rulebooks.chapters.beast import Beast
from chronicle.rulebooks.chapters.blood import Blood
from chronicle.rulebooks.chapters.boons import Boons
from chronicle.rulebooks.chapters.campaign import Campaign
from chronicle.rulebooks.chapters.cards import CardLevels, Cards
from chronicle.rulebooks.chapters.challenges import Challenges
from chronicle.rulebooks.chapters.combat import Combat
from chronicle.rulebooks.chapters.creation import Creation
from chronicle.rulebooks.chapters.diablerie import Diablerie
from chronicle.rulebooks.chapters.endings import Endings
from chronicle.rulebooks.chapters.equipment import Equipment
from chronicle.rulebooks.chapters.fights import Fights
from chronicle.rulebooks.chapters.filing import Filing
from chronicle.rulebooks.chapters.games import Games
from chronicle.rulebooks.chapters.ground import Ground
from chronicle.rulebooks.chapters.heritage import Heritage
from chronicle.rulebooks.chapters.hunting import Hunting
from chronicle.rulebooks.chapters.influence import Influence
from chronicle.rulebooks.chapters.karma import Karma
from chronicle.rulebooks.chapters.lineage import Lineage
from chronicle.rulebooks.chapters.offices import Offices
from chronicle.rulebooks.chapters.orders import Orders
from chronicle.rulebooks.chapters.people import People
from chronicle.rulebooks.chapters.periods import Periods
from chronicle.rulebooks.chapters.rates import Rates
from chronicle.rulebooks.chapters.rolls import Rolls
from chronicle.rulebooks.chapters.seats import Seats
from chronicle.rulebooks.chapters.status import Status
from chronicle.rulebooks.chapters.supernatural import Supernatural
from chronicle.rulebooks.chapters.theft import Theft
from chronicle.rulebooks.coherence import faults
from chronicle.rulebooks.makeup import Has, Sources, Words
from chronicle.rulebooks.setting import Name, ShortName, Table, setting

Dots = Annotated[int, Field(ge=0, le=30)]
Successes = Annotated[int, Field(ge=1, le=999)]


class Group(Table):
    """A list of traits on the sheet."""

    key: str = setting("Key", hidden=True)
    title: str = setting("Title", hidden=True)
    section: str = setting("Section", hidden=True)
    style: Literal["dots", "named", "points"] = setting("Style", hidden=True, default="dots")
    names: tuple[Name, ...] = setting("Traits", default=())
    points: dict[Name, Annotated[int, Field(ge=1, le=30)]] = setting(
        "Points", "What a merit or a flaw is worth, or a ritual's level.", default={}
    )
    # A fixed group always lists every name, each starting at `start`.
    fixed: bool = setting("Fixed", hidden=True, default=False)
    start: Dots = setting("Starts at", hidden=True, default=0)
    cap: (
        Annotated[int, Field(ge=1, le=30)]
        | Literal["trait_max", "ability_max", "willpower_max"]
        | None
    ) = setting(
        "Limit",
        default=None,
    )
    cap_is_total: bool = setting("The limit is on their sum", hidden=True, default=False)
    # Whether a roll or an edge can find these traits by name alone.
    rated: bool = setting("Rated", hidden=True, default=True)
    untrained: Literal["free", "harder", "barred"] = setting(
        "Rolled untrained", "Harder is +1 difficulty.", default="free"
    )
    kind: Literal["trait", "status", "influence"] = setting("Kind", hidden=True, default="trait")
    public: bool = setting("Public", hidden=True, default=False)
    system: str | None = setting("System", hidden=True, default=None)
    # Each trait is named "Kind (what it is)", and `names` lists the kinds.
    qualified: bool = setting("Qualified", hidden=True, default=False)
    # A mortal has none, so the sheet leaves it out until she has some.
    supernatural: bool = setting("Supernatural", hidden=True, default=False)
    # A player's character gains it only by transformation or as a story reward.
    by_story: bool = setting("By the story", hidden=True, default=False)

    @model_validator(mode="before")
    @classmethod
    def _named_by_points(cls, data: Any) -> Any:
        """One table says both that a merit exists and what it is worth."""
        if isinstance(data, dict) and data.get("style") == "points":
            return {**data, "names": sorted(data.get("points", ()), key=str.casefold)}
        return data

    @field_validator("names")
    @classmethod
    def _each_once(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        folded = [name.casefold() for name in names]
        if twice := [name for name in names if folded.count(name.casefold()) > 1]:
            raise ValueError(f"{twice[0]} is listed twice")
        return names


class Generation(Table):
    blood: int = setting("Blood", ge=1, le=100)
    per_turn: int = setting("Blood a turn", ge=1, le=100)
    trait_max: int = setting("Trait limit", ge=1, le=30)
    ability_max: int = setting("Ability limit", ge=1, le=30)
    willpower_max: int = setting("Willpower limit", ge=1, le=30)


class Clan(Table):
    disciplines: tuple[Name, ...] = setting("Disciplines", default=())
    caps: dict[Name, Dots] = setting("Lower limits", default={})


class Limit(Table):
    trait: Name = setting("Trait")
    most: Dots = setting("Never above")


class HealthLevel(Table):
    name: Name = setting("Level")
    dice: int = setting("Dice", "0, or a penalty such as -2.", default=0, ge=-20, le=0)
    effect: str = setting("Effect", default="", max_length=80)


class Rating(Table):
    """Where a named rating is found on a sheet that does not keep it under that name."""

    group: str = setting("Read from", "A group's key, such as physical or abilities.")
    name: Name | None = setting("Trait", "Empty adds up the whole group.", default=None)
    per: int = setting("Divided by", "Rounding up.", default=1, ge=1, le=30)
    # For a name that is an Attribute in a roll, and something else on this sheet.
    as_attribute: bool = setting("Only as a roll's Attribute", hidden=True, default=False)


class Characters(Table):
    usual_generation: int = setting("The usual generation", ge=3, le=16)
    lowest_player_generation: int = setting("Lowest generation for a player", ge=3, le=16)
    generation_is_fixed: bool = setting("Generation is fixed once she is made")
    living_blood: int = setting("Blood in a ghoul or a mortal", ge=1, le=100)
    predator_types: tuple[ShortName, ...] = setting("Predator types", ours=True, min_length=1)
    flaw_limits: dict[Name, Limit] = setting("Flaws that limit a trait", default={})


class Money(Table):
    monthly_income: tuple[Annotated[int, Field(ge=0, le=10**8)], ...] = setting(
        "Dollars a month", "By Resources, from 0 dots up.", min_length=1
    )
    lifestyle_percent: int = setting(
        "Lifestyle, as a percentage of income",
        "Her first line of upkeep.",
        ours=True,
        ge=0,
        le=1000,
    )


class Night(Table):
    # How a new chronicle starts. Each then keeps its own pace and feeding in Settings.
    automatic: bool = setting("Turns by schedule", hidden=True)
    feeding: Literal["nightly", "per_game"] = setting("Feeding", hidden=True)
    waking_blood: int = setting("Blood spent on waking", "Where feeding is nightly.", ge=0, le=10)
    hunger_damage: int = setting("Lethal damage for waking without it", ours=True, ge=0, le=10)
    torpor_spends_blood: bool = setting("A vampire in torpor spends it too", ours=True)
    warning_nights: int = setting("Nights' warning before she runs dry", ours=True, ge=0, le=30)
    risen_blood: int = setting("Blood on rising from torpor", ours=True, ge=0, le=10)
    risen_wounds: int = setting("Levels of damage on rising from torpor", ours=True, ge=0, le=30)


class Renown(Table):
    thresholds: tuple[Successes, Successes, Successes] = setting("Regular, Fixture, Uncontested")
    xp: int = setting("XP for Uncontested", ge=0, le=100)

    @field_validator("thresholds")
    @classmethod
    def _rises(cls, thresholds: tuple[int, int, int]) -> tuple[int, int, int]:
        if list(thresholds) != sorted(thresholds):
            raise ValueError("thresholds must rise from Regular to Uncontested")
        return thresholds


class Rounds(Table):
    difficulty: int = setting("Difficulty, before Security", ge=2, le=10)
    repeat_dice: int = setting("Dice lost for each earlier round that night", ge=0, le=10)
    repeat_difficulty: int = setting("Difficulty added for each", ge=0, le=8)
    most_security: int = setting("Highest Security for a site", ours=True, default=2, ge=0, le=6)
    most_obscure_security: int = setting(
        "Highest Security at Renown 1", ours=True, default=3, ge=0, le=6
    )
    pace: Literal["nightly", "nights out"] = setting(
        "When her count of rounds starts again",
        "Each time the night turns, or each time she begins one of the month's nights out.",
        ours=True,
    )
    nights_out: int = setting(
        "Nights out in a month", "Where the Rounds go by nights out.", ours=True, ge=1, le=31
    )
    refused_at: int = setting("A round is refused at difficulty", ours=True, ge=3, le=11)
    notice_difficulty: int = setting(
        "Difficulty added by a keeper on notice", ours=True, ge=0, le=8
    )
    notice_nights: int = setting("Nights that notice lasts", ours=True, ge=0, le=3660)
    notice_ceiling: int = setting("Notice never lifts a first round above", ours=True, ge=2, le=10)
    claim_spends_bank: bool = setting("Claiming a tier spends its threshold", ours=True)
    refund_percent: int = setting(
        "Percentage of the price back for giving up a site", ours=True, ge=0, le=100
    )
    fixture_divisor: int = setting("A Fixture gets the nightly figure divided by", ge=1, le=100)
    fief_xp: int = setting("XP for a fief", ge=0, le=100)
    fief_lapses: bool = setting("A fief lapses when she loses the majority", ours=True)
    renown: dict[Annotated[int, Field(ge=1, le=9)], Renown] = setting("Tiers by Renown")


class Experience(Table):
    categories: tuple[Name, ...] = setting("Categories of award", ours=True, min_length=1)


class Rulebook(Table):
    title: str = setting("Title", hidden=True)
    summary: str = setting("Summary", hidden=True)
    has: Has = setting("Subjects", hidden=True, default=Has())
    words: Words = setting("Words", hidden=True, default=Words())
    sources: Sources = setting("Sources", hidden=True, default=Sources())
    # The systems that a new chronicle starts without.
    systems_off: tuple[str, ...] = setting("Systems off", hidden=True, default=())
    # Settings that nothing reads in this rulebook, as dotted paths with * for any row.
    unused: tuple[str, ...] = setting("Unused", hidden=True, default=())
    groups: tuple[Group, ...] = setting("Traits")
    clans: dict[ShortName, Clan] = setting("Clans")
    generations: dict[Annotated[int, Field(ge=3, le=16)], Generation] = setting("Generations")
    characters: Characters = setting("Characters")
    health: tuple[HealthLevel, ...] = setting("Health", min_length=2, max_length=20)
    ratings: dict[Name, Rating] = setting(
        "Ratings for rolls",
        "Where a roll finds a rating kept under another name.",
        ours=True,
        default={},
    )
    passive_dice: dict[Name, Name] = setting(
        "Passive Disciplines", "Each adds its rating to every pool with that Attribute.", default={}
    )
    edge_scale: dict[Name, Annotated[int, Field(ge=1, le=10)]] = setting(
        "Edges' scale",
        "Edges are written for dots, so a trait on a shorter scale is multiplied to meet them.",
        ours=True,
        default={},
    )
    money: Money = setting("Money")
    night: Night = setting("The night")
    rounds: Rounds = setting("The Rounds")
    experience: Experience = setting("Awarding experience")
    creation: Creation = setting("Making a character")
    advancement: Advancement = setting("Spending experience")
    blood: Blood = setting("Blood")
    people: People = setting("Backgrounds in play")
    rolls: Rolls = setting("Rolls")
    beast: Beast = setting("The Beast")
    diablerie: Diablerie = setting("Diablerie")
    equipment: Equipment = setting("Equipment")
    endings: Endings = setting("Death and retirement")
    seats: Seats = setting("Seats of Influence")
    influence: Influence = setting("Influence actions")
    status: Status = setting("Status")
    offices: Offices = setting("Offices")
    boons: Boons = setting("Boons")
    periods: Periods = setting("Downtime periods")
    hunting: Hunting = setting("Hunting")
    orders: Orders = setting("Standing orders")
    ground: Ground = setting("Ground and terms")
    theft: Theft = setting("Theft")
    filing: Filing = setting("Filed actions")
    games: Games = setting("Game nights")
    fights: Fights = setting("Fights")
    karma: Karma = setting("Karma")
    rates: Rates = setting("Prices in tokens")
    auction: Auction = setting("The auction")
    cards: Cards = setting("What the cards give")
    card_levels: CardLevels | None = setting("Disciplines from cards", default=None)
    supernatural: Supernatural | None = setting("The supernatural", default=None)
    heritage: Heritage = setting("Heritage")
    lineage: Lineage = setting("The Book of Lineage")
    campaign: Campaign = setting("The Heritage campaign")
    challenges: Challenges | None = setting("Challenges", default=None)
    combat: Combat | None = setting("Combat", default=None)

    @cached_property
    def group(self) -> dict[str, Group]:
        return {group.key: group for group in self.groups}

    @cached_property
    def rated_groups(self) -> tuple[str, ...]:
        return tuple(group.key for group in self.groups if group.rated)

    @property
    def clan_names(self) -> list[str]:
        """The clans, or the supernatural types that stand in their place."""
        return [*self.clans, *(self.supernatural.types if self.supernatural else ())]

    def names_for(self, key: str) -> list[str]:
        """What a group lists, with the chronicle's own Disciplines of that level."""
        lore = self.supernatural
        own = lore.disciplines.items() if lore else ()
        at_level = [name for name, its in own if lore and lore.groups[its.level] == key]
        return [*self.group[key].names, *sorted(at_level, key=str.casefold)]

    def school_of(self, key: str, name: str) -> str:
        """“Universal” or “Astral Sorcery”. Empty for anything but a listed Discipline."""
        lore = self.supernatural
        if not lore or key not in lore.groups.values() or name not in lore.disciplines:
            return ""
        school = lore.disciplines[name].school
        return school if school == "Universal" else f"{school} Sorcery"

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        for fault in faults(self):
            raise ValueError(fault)
        return self
