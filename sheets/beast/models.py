from django.db import models

from chronicle.journal.tracking import Journaled, Kind, Tracked
from chronicle.models import Chronicle

# The kinds of Condition that the Beast brings.
FRENZY = "frenzy"
DERANGED = "deranged"
TEMPORARY_DERANGEMENT = "derangement"
SPENT_VIRTUE = "virtue"
WASSAIL = "wassail"
TAINT = "taint"
ELDER = "elder"


class Peril(models.TextChoices):
    RAGE = "rage", "Frenzy"
    FEAR = "fear", "Rötschreck"
    DERANGEMENT = "derangement"
    SIN = "sin"


class Stage(models.TextChoices):
    WAITING = "waiting", "Waits for Session's End"
    OPEN = "open", "To be tested"
    LOST = "lost", "Lost, but may be retested"
    PASSED = "passed"
    FAILED = "failed"
    BOTCHED = "botched"
    NOTED = "noted", "No test needed"
    DROPPED = "dropped", "Set aside"


UNSETTLED = (Stage.WAITING, Stage.OPEN, Stage.LOST)


class Trial(Journaled):
    """Something that tests one of her Virtues: a provocation, a derangement or a sin."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+", db_index=False)
    character = models.ForeignKey("Character", models.PROTECT, related_name="+")
    night = models.DateField()
    peril = models.CharField(max_length=12, choices=Peril)
    cause = models.CharField(max_length=160)
    # A difficulty, or a sin's place on the ladder.
    level = models.PositiveSmallIntegerField()
    # The frenzy that a derangement brings with it.
    tied = models.CharField(max_length=12, choices=Peril, blank=True)
    stage = models.CharField(max_length=10, choices=Stage, blank=True)
    tests = models.PositiveSmallIntegerField(default=0)
    successes = models.PositiveSmallIntegerField(default=0)
    # Staff have called for a test that the rules would spare her.
    forced = models.BooleanField(default=False)
    verdict = models.CharField(max_length=300, blank=True)
    # The derangement or negative trait that it left.
    mark = models.CharField(max_length=80, blank=True)

    subject = "trial"
    lead, blank = "stage", ""
    fixed = ("character_id", "night", "peril", "cause", "level", "tied")
    tracked = {
        "stage": Tracked("Stage", Kind.BEAST),
        "tests": Tracked("Tests made", Kind.BEAST),
        "successes": Tracked("Successes so far", Kind.BEAST),
        "forced": Tracked("Tested by a ruling", Kind.BEAST),
        "verdict": Tracked("What came of it", Kind.BEAST),
        "mark": Tracked("What it left", Kind.BEAST),
    }

    class Meta:
        indexes = [models.Index(fields=["chronicle", "stage"], name="trial_by_stage")]

    def __str__(self) -> str:
        if self.peril == Peril.SIN:
            return f"Sin at {self.level}: {self.cause}"
        return f"{self.get_peril_display()}: {self.cause}"

    def describe(self, field: str) -> Tracked:
        return Tracked(str(self), Kind.BEAST) if field == "stage" else self.tracked[field]

    @property
    def unsettled(self) -> bool:
        return self.stage in UNSETTLED

    @property
    def is_sin(self) -> bool:
        return self.peril == Peril.SIN

    @property
    def owes_derangement(self) -> bool:
        return self.is_sin and self.stage == Stage.BOTCHED and not self.mark
