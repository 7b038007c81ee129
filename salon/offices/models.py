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
    # She has left play, but the court has not heard: it still sees her, traits and all.
    lingers = models.BooleanField(default=False)

    subject = "term"
    lead, blank = "tenure", ""
    fixed = ("character_id", "office", "clan", "patron_id", "traits", "began")
    tracked = {
        "tenure": Tracked("Office", Kind.OFFICE),
        "until": Tracked("Last night in office", Kind.OFFICE),
        "ended": Tracked("Left office", Kind.OFFICE),
        "absent": Tracked("Absent", Kind.OFFICE),
        "lingers": Tracked("Still seen at court", Kind.OFFICE),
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

    @property
    def is_seen(self) -> bool:
        return self.is_held or self.lingers


class Force(models.TextChoices):
    STANDS = "stands"
    OVERRULED = "overruled"


class Decree(Journaled):
    """One use of an office's power. Its line is filed under the officer."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    term = models.ForeignKey(Term, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    target = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    power = models.CharField(max_length=60)
    effect = models.CharField(max_length=20)
    # Named by strings, since Status imports this module.
    honour = models.ForeignKey("salon.Honour", models.PROTECT, null=True, related_name="+")
    session = models.ForeignKey("salon.Story", models.PROTECT, null=True, related_name="+")
    boon = models.ForeignKey("salon.Boon", models.PROTECT, null=True, related_name="+")
    why = models.TextField(blank=True)
    night = models.DateField()
    force = models.CharField(max_length=10, choices=Force, default=Force.STANDS.value)

    subject = "decree"
    lead, blank = "force", ""
    fixed = (
        *("term_id", "character_id", "target_id", "power", "effect"),
        *("honour_id", "session_id", "boon_id", "why", "night"),
    )
    tracked = {"force": Tracked("Use of a power", Kind.OFFICE)}

    def __str__(self) -> str:
        return f"{self.term}: {self.power}"

    def describe(self, field: str) -> Tracked:
        return Tracked(str(self), Kind.OFFICE)
