"""How a model declares what the journal keeps about it."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any, ClassVar, TypeVar, cast

from django.apps import apps
from django.db import models


class Kind(models.TextChoices):
    XP = "xp", "XP"
    STATUS = "status", "Status"
    MONEY = "money", "Money"
    BLOOD = "blood", "Blood"
    WILLPOWER = "willpower", "Willpower"
    HEALTH = "health", "Health"
    TRAIT = "trait", "Traits"
    INFLUENCE = "influence", "Influence"
    OFFICE = "office", "Offices"
    BOON = "boon", "Boons"
    RUMOUR = "rumour", "Rumours"
    BEAST = "beast", "The Beast"
    ITEM = "item", "Items"
    PEOPLE = "people", "Her people"
    ROLL = "roll", "Rolls"
    SHEET = "sheet", "Sheet details"
    ROUND = "round", "The Rounds"
    HOLDING = "holding", "Holdings"
    HUNT = "hunt", "Hunting"
    GROUND = "ground", "Ground and terms"
    THEFT = "theft", "Theft"
    FILING = "filing", "Filed actions"
    NIGHT = "night", "The calendar"
    PERIOD = "period", "Downtime periods"
    GAME = "game", "Game nights"
    KARMA = "karma", "Karma"
    CHAPTER = "chapter", "Chapters"
    HERITAGE = "heritage", "Heritage"
    TOWN = "town", "The town"
    MEMBER = "member", "Members"
    SETTING = "setting", "Settings"


class Audience(models.IntegerChoices):
    """Each audience includes the ones with higher numbers."""

    EVERYONE = 0
    PLAYER = 1, "The character's player"
    STAFF = 2, "Staff and auditors"
    STORYTELLERS = 3


@dataclass(frozen=True, slots=True)
class Tracked:
    label: str
    kind: Kind
    audience: Audience = Audience.PLAYER
    # An amount reverses by its opposite; anything else only while it is unchanged.
    amount: bool = False
    signed: bool = False
    cents: bool = False
    # Its label is put in the rulebook's own words.
    worded: bool = False


# A permanent row that tracks this field can still be taken back, with the import that made it.
WITHDRAWN = "withdrawn"
Row = TypeVar("Row", bound=models.Model)


class Standing(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(models.Q((WITHDRAWN, False)))


class Journaled(models.Model):
    """A row of game state. Only an open entry may write its tracked and fixed fields."""

    # `subject` and the field names are stored in lines: never rename them.
    subject: ClassVar[str]
    tracked: ClassVar[dict[str, Tracked]]
    fixed: ClassVar[tuple[str, ...]] = ()
    # Tracked fields that older rows held before the journal kept them, so have no known start.
    adopted: ClassVar[tuple[str, ...]] = ()
    # A new row is recorded as its lead field leaving `blank`, so reversing that empties the
    # row without deleting it.
    lead: ClassVar[str]
    blank: ClassVar[Any] = None
    # When set, why a new row, or any change to one, cannot be reversed.
    permanent: ClassVar[str] = ""
    irreversible: ClassVar[str] = ""
    # For rows named after a person, whose name must not be copied into the journal.
    named_when_read: ClassVar[bool] = False

    chronicle_id: int

    class Meta:
        abstract = True

    def describe(self, field: str) -> Tracked:
        return self.tracked[field]

    def concerns(self) -> int | None:
        """The character whose history this row belongs to."""
        return getattr(self, "character_id", None)

    def snapshot(self) -> dict[str, Any]:
        return {field: encode(getattr(self, field)) for field in (*self.fixed, *self.tracked)}

    @classmethod
    def rows_of(cls, chronicle_id: int) -> models.QuerySet[Any]:
        return cls._default_manager.filter(models.Q(chronicle_id=chronicle_id))

    @classmethod
    def every_row_of(cls, chronicle_id: int) -> models.QuerySet[Any]:
        """Withdrawn rows too, since the journal still speaks of them."""
        if WITHDRAWN in cls.tracked:
            return cls._base_manager.filter(models.Q(chronicle_id=chronicle_id))
        return cls.rows_of(chronicle_id)


@cache
def subjects() -> dict[str, type[Journaled]]:
    return {model.subject: model for model in apps.get_models() if issubclass(model, Journaled)}


def column(model: type[models.Model], field: str) -> "models.Field[Any, Any]":
    return cast("models.Field[Any, Any]", model._meta.get_field(field))


def encode(value: Any) -> Any:
    if isinstance(value, Decimal):
        return f"{value:.2f}"
    if isinstance(value, date):
        return value.isoformat()
    return value


def decode(model: type[Journaled], field: str, stored: Any) -> Any:
    return None if stored is None else column(model, field).to_python(stored)
