"""The kinds of card. A key is stored with every game, so it is never renamed or removed."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from heritage.cards.rules.vocabulary import (
    Effect,
    Need,
    Origin,
    Quality,
    Rank,
    Star,
    Strict,
    Temper,
    Trigger,
    Type,
)


@dataclass(frozen=True)
class Person(Strict):
    """A character, or a clan's leader, who has no rank or origin."""

    name: str
    type: Type
    temper: Temper
    rank: Literal[Rank, ""] = ""
    origin: Literal[Origin, ""] = ""
    # Her elevated side: the name offered, what happens as she enters play or is elevated,
    # and what she scores.
    given_name: str = ""
    effects: tuple[Effect, ...] = ()
    stars: tuple[Star, ...] = ()
    # Out of the game until the campaign unlocks it.
    locked: bool = False

    @cached_property
    def gems(self) -> tuple[str, ...]:
        """Her type and attributes, in the order that her card shows them."""
        return tuple(each for each in (self.type, self.rank, self.temper, self.origin) if each)

    @cached_property
    def traits(self) -> frozenset[str]:
        return frozenset(self.gems)


@dataclass(frozen=True)
class Scheme(Strict):
    name: str
    needs: tuple[Type, ...]
    effects: tuple[Effect, ...]
    # An open scheme has no clan. A locked one without a clan is a player's own reward.
    clan: str = ""
    reacts_to: tuple[Trigger, ...] = ()
    locked: bool = False


@dataclass(frozen=True)
class Mission(Strict):
    name: str
    fulfil: tuple[Need, ...] = ()
    pay: int = 0
    reward: tuple[Effect, ...] = (Effect("status", may=True),)
    # A generic mission is never claimed.
    claim: tuple[Need, ...] | None = None
    # Toward the score of the game in which it is fulfilled.
    points: int = 0


@dataclass(frozen=True)
class Boon(Strict):
    name: str
    # Her type and attributes must include all of these.
    needs: tuple[Quality, ...] = ()
    effects: tuple[Effect, ...] = ()
    stars: tuple[Star, ...] = ()
    locked: bool = False


@dataclass(frozen=True)
class Clan(Strict):
    name: str
    blurb: str
    leader: Person


@dataclass(frozen=True)
class Box(Strict):
    """Every card, by key. A leader goes by her clan's key."""

    clans: dict[str, Clan] = field(default_factory=dict)
    characters: dict[str, Person] = field(default_factory=dict)
    schemes: dict[str, Scheme] = field(default_factory=dict)
    missions: dict[str, Mission] = field(default_factory=dict)
    boons: dict[str, Boon] = field(default_factory=dict)

    @cached_property
    def people(self) -> dict[str, Person]:
        return self.characters | {key: clan.leader for key, clan in self.clans.items()}

    @cached_property
    def open_schemes(self) -> tuple[str, ...]:
        return tuple(key for key, card in self.schemes.items() if not (card.clan or card.locked))

    @cached_property
    def generic_missions(self) -> tuple[str, ...]:
        return tuple(key for key, card in self.missions.items() if card.claim is None)
