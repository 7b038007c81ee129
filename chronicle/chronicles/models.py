from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from django.db import models

from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked
from chronicle.rulebooks.schema import Rulebook
from chronicle.rulebooks.shelf import rulebook


class System(models.TextChoices):
    HOLDINGS = "holdings", "Holdings and purses"
    INFLUENCE = "influence", "Influence"
    HUNTING = "hunting", "Hunting"
    KARMA = "karma", "Karma"
    HERITAGE = "heritage", "Heritage"


class Feeding(models.TextChoices):
    NIGHTLY = "nightly", "Nightly"
    PER_GAME = "per_game", "Per game"


def _setting(label: str) -> Tracked:
    return Tracked(label, Kind.SETTING, Audience.EVERYONE)


class Chronicle(Journaled):
    slug = models.SlugField(max_length=40, unique=True)
    name = models.CharField(max_length=80)
    rulebook = models.CharField(max_length=20)
    house_rules = models.JSONField(default=dict)
    systems = models.JSONField(default=list)
    feeding = models.CharField(max_length=10, choices=Feeding)
    started = models.DateField()
    night = models.DateField()

    automatic = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)
    turn_hour = models.PositiveSmallIntegerField(default=6)
    turn_days = models.JSONField(default=list)
    time_zone = models.CharField(max_length=64, default="UTC")
    # The schedule's place-keepers. They follow from the settings above and are not game state.
    next_turn_at = models.DateTimeField(null=True)
    last_turn_day = models.DateField(null=True)

    subject = "chronicle"
    lead = "name"
    permanent = "Founding a chronicle cannot be reversed."
    fixed = ("slug", "rulebook", "started")
    tracked = {
        "name": _setting("Chronicle"),
        "house_rules": _setting("House rules"),
        "systems": _setting("Systems"),
        "feeding": _setting("Feeding"),
        "automatic": _setting("Turns by schedule"),
        "paused": _setting("Schedule paused"),
        "turn_hour": _setting("Hour of the turn"),
        "turn_days": _setting("Days of the turn"),
        "time_zone": _setting("Time zone"),
        "night": Tracked("Night", Kind.NIGHT, Audience.EVERYONE),
    }

    def __str__(self) -> str:
        return self.name

    @property
    def chronicle_id(self) -> int:  # type: ignore[override]
        return self.pk

    @classmethod
    def rows_of(cls, chronicle_id: int) -> models.QuerySet[Any]:
        return cls.objects.filter(pk=chronicle_id)

    @cached_property
    def book(self) -> Rulebook:
        return rulebook(self.rulebook, self.house_rules)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def has_holdings(self) -> bool:
        return System.HOLDINGS in self.systems
