from django.db import models

from chronicle.journal.tracking import Journaled, Kind, Tracked
from chronicle.models import Chronicle
from sheets.models import Character


class Stage(models.TextChoices):
    # Where an offer ends up when the entry that made it is reversed.
    VOID = "", "Reversed"
    OFFERED = "offered"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"


class Cession(Journaled):
    """A level offered to a named heir. The holder keeps it until the heir accepts."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # Fixed, not tracked: a line would show the holder her heir's true name.
    heir = models.ForeignKey(Character, models.PROTECT, related_name="+")
    sphere = models.CharField(max_length=60)
    level = models.PositiveSmallIntegerField()
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.OFFERED)
    note = models.TextField(blank=True)

    subject = "cession"
    lead, blank = "stage", ""
    fixed = ("character_id", "heir_id", "sphere", "level")
    tracked = {"stage": Tracked("Offer to cede", Kind.INFLUENCE)}

    class Meta:
        indexes = [models.Index(fields=["chronicle", "stage"], name="cession_by_stage")]

    def __str__(self) -> str:
        return f"{self.sphere} {self.level}"

    def describe(self, field: str) -> Tracked:
        return Tracked(f"Offer to cede {self}", Kind.INFLUENCE)

    @property
    def is_open(self) -> bool:
        return self.stage == Stage.OFFERED
