"""The words that every card is written in. A game under way stores them, so none is renamed."""

from dataclasses import dataclass
from typing import Literal, get_args

from pydantic import ConfigDict

Type = Literal["warlike", "clandestine", "wealthy", "scholarly"]
Rank = Literal["high", "low"]
Temper = Literal["calm", "cruel"]
Faction = Literal["east", "south", "north", "west"]
Origin = Literal[Faction, "many"]
TYPES: tuple[Type, ...] = get_args(Type)
FACTIONS: tuple[Faction, ...] = get_args(Faction)

Condition = Literal[
    "powerful", "infamous", "blameless", "torpid", "awake", "exhausted", "ready",
    "elevated", "plain", "ally", "leader", "follower", "childless",
]  # fmt: skip
Quality = Literal[Type, Rank, Temper, Origin, Condition]

Verb = Literal[
    # On characters.
    "pick", "pay", "distribute", "steal", "drain", "infamy", "absolve", "torpor", "wake",
    "exhaust", "ready", "activate", "status",
    # On the row and the deck.
    "reserve", "bury", "hasten", "summon", "foresee", "shuffle", "recruit",
    # On rivals and hands. `name` and `spot` choose the rival whom later effects mean.
    "name", "spot", "draw", "look", "discard", "forget", "compel", "forbid", "cancel",
    # On the battlegrounds.
    "marker", "envoy", "resist", "tempt", "flip",
    # Steps of the engine's own, which no card names.
    "bid", "clan", "oust", "boon", "react",
]  # fmt: skip
# What a reaction answers: harm to one of her characters, or something that a rival has done.
Harm = Literal["steal", "drain", "infamy", "torpor", "exhaust"]
Trigger = Literal[Harm, "recruit", "scheme", "mission"]
HARMS: tuple[Harm, ...] = get_args(Harm)


class Strict:
    __pydantic_config__ = ConfigDict(extra="forbid")


@dataclass(frozen=True)
class Who(Strict):
    """Characters. `self` bears the ability or leads the coterie; `that` was last chosen, or
    set off the reaction; `rival` is the bloodline of the rival last chosen, or reacted to."""

    side: Literal["self", "that", "coterie", "childer", "mine", "rival", "rivals", "all"] = "mine"
    being: tuple[Quality, ...] = ()


@dataclass(frozen=True)
class Count(Strict):
    of: Literal[
        # Of the characters that `who` finds.
        "characters", "power", "infamy", "most_power", "brood", "generations", "types", "origins",
        # Of her own seat, or of the rival's.
        "beast", "hand", "missions",
        # The courts that a faction controls, and how far the marker leans to a rank. Both go
        # by `colour`, or else by the character's own.
        "courts", "marker", "round",
    ] = "characters"  # fmt: skip
    who: Who = Who()
    colour: Literal[Faction, Rank, ""] = ""


@dataclass(frozen=True)
class Need(Strict):
    count: Count
    least: int | None = None
    most: int | None = None


@dataclass(frozen=True)
class Effect(Strict):
    do: Verb
    n: int = 1
    who: Who = Who()
    # On all whom `who` finds, and not on one of her choice.
    each: bool = False
    # `n` for each of these, up to `most` in all.
    per: Count | None = None
    most: int | None = None
    may: bool = False
    # Unless it can be done, nothing after it happens. Paying is always a cost.
    cost: bool = False


@dataclass(frozen=True)
class Star(Strict):
    """Points at the end: once, or for `every` so many of `per`, up to `most`."""

    points: int
    per: Count | None = None
    every: int = 1
    most: int | None = None
    needs: tuple[Need, ...] = ()
