from django.db import models

from chronicle.figures import Part, load_parts, total
from chronicle.journal.tracking import Journaled, Kind, Tracked
from chronicle.models import Chronicle

HARMLESS_ONES = "Ones cancel nothing"


class Roll(Journaled):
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
    # In words. Empty once the roll has been reversed.
    outcome = models.CharField(max_length=20, blank=True)

    subject = "roll"
    lead, blank = "outcome", ""
    fixed = (
        *("character_id", "trial_id", "night", "purpose"),
        *("dice", "difficulty", "faces", "remarks"),
    )
    tracked = {"outcome": Tracked("Roll", Kind.ROLL)}

    def __str__(self) -> str:
        return self.purpose

    def describe(self, field: str) -> Tracked:
        fell = f"{' '.join(map(str, self.faces))} at difficulty {self.target}"
        how = [fell, *self.remarks] if self.faces else self.remarks
        return Tracked(f"{self.purpose}: {'; '.join(how) or 'no dice'}", Kind.ROLL)

    @property
    def ones_count(self) -> bool:
        return HARMLESS_ONES not in self.remarks

    @property
    def dice_parts(self) -> tuple[Part, ...]:
        return load_parts(self.dice)

    @property
    def difficulty_parts(self) -> tuple[Part, ...]:
        return load_parts(self.difficulty)

    @property
    def target(self) -> int:
        return total(self.difficulty_parts)
