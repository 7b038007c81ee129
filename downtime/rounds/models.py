from dataclasses import replace

from django.db import models

from chronicle.dice.models import Rolled
from chronicle.journal.tracking import Journaled, Kind, Tracked
from chronicle.models import Chronicle
from sheets.models import Character, Coterie


class Bank(Journaled):
    """Successes on a site, for a coterie or for one character who has none."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    site = models.ForeignKey("Site", models.PROTECT, related_name="banks")
    coterie = models.ForeignKey(Coterie, models.PROTECT, null=True, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    successes = models.PositiveIntegerField(default=0)
    notice_until = models.DateField(null=True)

    subject = "bank"
    lead, blank = "successes", 0
    fixed = ("site_id", "coterie_id", "character_id")
    tracked = {
        "successes": Tracked("Bank", Kind.ROUND, amount=True),
        "notice_until": Tracked("Notice ends", Kind.ROUND),
    }

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["site", "coterie"], name="one_bank_for_a_coterie"),
            models.UniqueConstraint(fields=["site", "character"], name="one_bank_for_a_loner"),
        ]

    def __str__(self) -> str:
        return self.site.name

    def describe(self, field: str) -> Tracked:
        tracked = self.tracked[field]
        return replace(tracked, label=f"{tracked.label} at {self.site}")


class Round(Rolled):
    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    site = models.ForeignKey("Site", models.PROTECT, related_name="+")
    bank = models.ForeignKey(Bank, models.PROTECT, related_name="rounds")
    night = models.DateField()
    # Which of that month's nights out it was part of. None where rounds were nightly.
    night_out = models.PositiveSmallIntegerField(null=True)
    dice = models.JSONField()
    difficulty = models.JSONField()
    faces = models.JSONField()
    outcome = models.CharField(max_length=20, blank=True)

    subject = "round"
    fixed = (
        *("character_id", "site_id", "bank_id", "night", "night_out"),
        *("dice", "difficulty", "faces"),
    )
    tracked = {"outcome": Tracked("Round", Kind.ROUND)}

    def __str__(self) -> str:
        return self.site.name

    def describe(self, field: str) -> Tracked:
        return Tracked(f"Rolled {self.fell}", Kind.ROUND)


class NightsOut(Journaled):
    """One character's month. Without a row she is on her first night out, with none granted."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+", db_index=False)
    # Its first day.
    month = models.DateField()
    number = models.PositiveSmallIntegerField(default=1)
    granted = models.PositiveSmallIntegerField(default=0)

    subject = "nights_out"
    lead, blank = "granted", 0
    fixed = ("character_id", "month")
    tracked = {
        "number": Tracked("Night out", Kind.ROUND),
        "granted": Tracked("Nights out granted", Kind.ROUND, amount=True),
    }

    class Meta:
        verbose_name = "month of nights out"
        verbose_name_plural = "months of nights out"
        constraints = [
            models.UniqueConstraint(fields=["character", "month"], name="nights_out_once_a_month")
        ]

    def __str__(self) -> str:
        return f"{self.month:%B} {self.month.year}"

    def describe(self, field: str) -> Tracked:
        tracked = self.tracked[field]
        return replace(tracked, label=f"{tracked.label} in {self}")
