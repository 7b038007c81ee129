from django.db import models

from chronicle.journal.tracking import Journaled, Kind, Tracked
from chronicle.models import Chronicle
from sheets.characters.models import Character


class Tenure(models.TextChoices):
    HELD = "held", "In office"
    STEPPED_DOWN = "stepped_down", "Stepped down"
    REMOVED = "removed", "Removed"
    EXPIRED = "expired", "Term ran out"
    LEFT_PLAY = "left_play", "Left play"
    # It went with the term of whoever named her.
    LAPSED = "lapsed", "Left with her patron"


class Term(Journaled):
    """One character's time in one office. A reversed appointment leaves `tenure` empty."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # Its name in the rulebook.
    office = models.CharField(max_length=60)
    clan = models.CharField(max_length=40, blank=True)
    # The term of the officer who named her, if staff did not.
    patron = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    # As the rulebook gave them then, so that a later house rule cannot strand one.
    traits = models.JSONField(default=list)
    began = models.DateField()
    # The last night on which she holds it, if that was settled beforehand.
    until = models.DateField(null=True)
    ended = models.DateField(null=True)
    tenure = models.CharField(max_length=12, choices=Tenure, default=Tenure.HELD.value)
    absent = models.BooleanField(default=False)

    subject = "term"
    lead, blank = "tenure", ""
    fixed = ("character_id", "office", "clan", "patron_id", "traits", "began")
    tracked = {
        "tenure": Tracked("Office", Kind.OFFICE),
        "until": Tracked("Last night in office", Kind.OFFICE),
        "ended": Tracked("Left office", Kind.OFFICE),
        "absent": Tracked("Absent", Kind.OFFICE),
    }

    class Meta:
        indexes = [models.Index(fields=["chronicle", "tenure"], name="term_by_tenure")]

    def __str__(self) -> str:
        return f"{self.clan} {self.office}".strip()

    def describe(self, field: str) -> Tracked:
        label = str(self) if field == self.lead else f"{self.tracked[field].label} ({self})"
        return Tracked(label, Kind.OFFICE)

    @property
    def is_held(self) -> bool:
        return self.tenure == Tenure.HELD
