from django.db import models

from chronicle.journal.tracking import Journaled, Kind, Tracked
from chronicle.models import Chronicle
from sheets.beast.models import Trial
from sheets.models import Character


class Stage(models.TextChoices):
    WAITING = "waiting", "To be settled"
    SETTLED = "settled"
    LAPSED = "lapsed"


class Theft(Journaled):
    """A break-in. It has already worked: what waits is the storytellers' word on the haul."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    site = models.ForeignKey("Site", models.PROTECT, related_name="+")
    # None where the rulebook does without the Beast.
    sin = models.ForeignKey(Trial, models.PROTECT, null=True, related_name="+")
    night = models.DateField()
    wanted = models.TextField()
    # Empty once the theft has been reversed.
    stage = models.CharField(max_length=10, choices=Stage, blank=True)
    cents = models.PositiveBigIntegerField(default=0)
    # The name of the card that she was given, which may since have changed hands.
    card = models.CharField(max_length=80, blank=True)
    account = models.TextField(blank=True)

    subject = "theft"
    lead, blank = "stage", ""
    fixed = ("character_id", "site_id", "sin_id", "night")
    tracked = {
        "stage": Tracked("Theft", Kind.THEFT),
        "cents": Tracked("Money taken", Kind.THEFT, cents=True),
        "card": Tracked("Item taken", Kind.THEFT),
        "account": Tracked("What came of it", Kind.THEFT),
    }

    class Meta:
        indexes = [models.Index(fields=["chronicle", "stage"], name="theft_by_stage")]

    def __str__(self) -> str:
        return f"Theft at {self.site}"

    def describe(self, field: str) -> Tracked:
        return Tracked(str(self), Kind.THEFT) if field == "stage" else self.tracked[field]

    @property
    def waits(self) -> bool:
        return self.stage == Stage.WAITING
