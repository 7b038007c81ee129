from django.db import models

from chronicle.dice.models import Rolled
from chronicle.journal.tracking import Kind, Tracked
from chronicle.models import Chronicle

HARMLESS_ONES = "Ones cancel nothing"


class Roll(Rolled):
    """A pool of dice, or a throw of the hand, as it fell."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey("Character", models.PROTECT, related_name="+")
    trial = models.ForeignKey("Trial", models.PROTECT, null=True, related_name="rolls")
    night = models.DateField()
    purpose = models.CharField(max_length=120)
    dice = models.JSONField(default=list)
    difficulty = models.JSONField(default=list)
    faces = models.JSONField(default=list)
    # What else bore on it, in words: a specialty, Willpower, the signs thrown.
    remarks = models.JSONField(default=list)
    outcome = models.CharField(max_length=20, blank=True)

    subject = "roll"
    fixed = (
        *("character_id", "trial_id", "night", "purpose"),
        *("dice", "difficulty", "faces", "remarks"),
    )
    tracked = {"outcome": Tracked("Roll", Kind.ROLL)}

    def __str__(self) -> str:
        return self.purpose

    def describe(self, field: str) -> Tracked:
        how = [self.fell, *self.remarks] if self.faces else self.remarks
        return Tracked(f"{self.purpose}: {'; '.join(how) or 'no dice'}", Kind.ROLL)

    @property
    def ones_count(self) -> bool:
        return HARMLESS_ONES not in self.remarks
