from dataclasses import replace

from django.db import models

from chronicle.journal.tracking import Journaled, Kind, Tracked
from chronicle.models import Chronicle

UNKNOWN = "someone unknown"


class Bond(Journaled):
    """How far one character is bound to a vampire. At 0 steps there is no bond."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    thrall = models.ForeignKey("Character", models.PROTECT, related_name="+")
    regnant = models.ForeignKey("Character", models.PROTECT, related_name="+")
    steps = models.PositiveSmallIntegerField()
    last_drink = models.DateField(null=True)

    subject = "bond"
    lead, blank = "steps", 0
    fixed = ("thrall_id", "regnant_id")
    tracked = {
        "steps": Tracked("Steps of the bond", Kind.BLOOD),
        "last_drink": Tracked("Last drink toward the bond", Kind.BLOOD),
    }

    class Meta:
        constraints = [models.UniqueConstraint(fields=["thrall", "regnant"], name="one_bond")]

    def __str__(self) -> str:
        return "the bond"

    def concerns(self) -> int:
        return self.thrall_id

    def describe(self, field: str) -> Tracked:
        # The thrall's player reads the line, so it holds no more than the public face.
        regnant = self.regnant.public_name if self.regnant.revealed else UNKNOWN
        return replace(self.tracked[field], label=f"{self.tracked[field].label} to {regnant}")


class Keeping(models.TextChoices):
    KEPT = "kept"
    LAPSED = "lapsed"
    RELEASED = "released"


class Ghoul(Journaled):
    """A mortal or an animal kept on a vampire's blood."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    domitor = models.ForeignKey("Character", models.PROTECT, related_name="+")
    # A ghoul has either a sheet or only a name.
    sheet = models.ForeignKey("Character", models.PROTECT, null=True, related_name="+")
    name = models.CharField(max_length=80, blank=True)
    state = models.CharField(max_length=10, choices=Keeping, default=Keeping.KEPT)
    # The last night on which the blood holds.
    due = models.DateField()

    subject = "ghoul"
    lead, blank = "state", ""
    fixed = ("domitor_id", "sheet_id")
    tracked = {
        "state": Tracked("ghouling", Kind.BLOOD),
        "due": Tracked("renewal due", Kind.BLOOD),
        "name": Tracked("name", Kind.BLOOD),
    }

    class Meta:
        indexes = [models.Index(fields=["chronicle", "state", "due"], name="ghoul_by_due")]

    def __str__(self) -> str:
        if not self.sheet:
            return self.name
        return self.sheet.public_name if self.sheet.revealed else UNKNOWN.capitalize()

    def concerns(self) -> int:
        return self.domitor_id

    def describe(self, field: str) -> Tracked:
        return replace(self.tracked[field], label=f"{self}: {self.tracked[field].label}")


class Answer(models.TextChoices):
    WAITING = "waiting"
    DRUNK = "drunk"
    REFUSED = "refused"
    WITHDRAWN = "withdrawn"


class BloodOffer(Journaled):
    """Blood held out to another character. None moves until it is accepted."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    giver = models.ForeignKey("Character", models.PROTECT, related_name="+")
    taker = models.ForeignKey("Character", models.PROTECT, related_name="+")
    points = models.PositiveSmallIntegerField()
    to_ghoul = models.BooleanField(default=False)
    scene = models.CharField(max_length=200)
    state = models.CharField(max_length=10, choices=Answer, default=Answer.WAITING)

    subject = "blood_offer"
    lead, blank = "state", ""
    fixed = ("giver_id", "taker_id", "points", "to_ghoul", "scene")
    tracked = {"state": Tracked("Offer of blood", Kind.BLOOD)}

    def __str__(self) -> str:
        return "Offer of blood"

    def concerns(self) -> int:
        return self.giver_id
