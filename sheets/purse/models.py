from dataclasses import replace

from django.db import models

from chronicle.journal.tracking import Journaled, Kind, Tracked
from chronicle.models import Chronicle


class Upkeep(Journaled):
    """A named monthly cost. At 0 it has ended."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey("Character", models.PROTECT, related_name="upkeep")
    name = models.CharField(max_length=60)
    monthly = models.PositiveBigIntegerField()

    subject = "upkeep"
    lead, blank = "monthly", 0
    fixed = ("character_id",)
    tracked = {
        "monthly": Tracked("Monthly upkeep", Kind.MONEY, cents=True),
        "name": Tracked("Name of upkeep", Kind.MONEY),
    }

    def __str__(self) -> str:
        return self.name

    def describe(self, field: str) -> Tracked:
        tracked = self.tracked[field]
        return replace(tracked, label=f"{self.name}, a month") if field == "monthly" else tracked
