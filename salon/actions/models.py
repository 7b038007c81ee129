from django.db import models

from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked
from chronicle.models import Chronicle, Period
from sheets.models import Character


class InSphere(Journaled):
    """Something of one character's in one sphere."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    sphere = models.CharField(max_length=60)

    class Meta:
        abstract = True


class Action(InSphere):
    """At 0 points it is withdrawn. An edit withdraws it and files another in its place."""

    period = models.ForeignKey(Period, models.PROTECT, related_name="+")
    # A `rules.Verb`.
    verb = models.CharField(max_length=10)
    # For a Favour, its level.
    points = models.PositiveSmallIntegerField()
    # Fixed, not tracked: a line would show her the target's true name.
    target = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    clue = models.ForeignKey("Clue", models.PROTECT, null=True, related_name="+")
    words = models.TextField(blank=True)

    subject = "influence_action"
    lead, blank = "points", 0
    fixed = ("period_id", "character_id", "sphere", "verb", "target_id", "clue_id")
    tracked = {"points": Tracked("Points filed", Kind.INFLUENCE)}

    def __str__(self) -> str:
        return f"{self.verb.title()} in {self.sphere}"

    def describe(self, field: str) -> Tracked:
        return Tracked(f"{self}, points filed", Kind.INFLUENCE)


class Bank(InSphere):
    """What carries from one period to the next."""

    grown = models.PositiveIntegerField(default=0)
    attacked = models.PositiveIntegerField(default=0)
    # Periods in a row with no attack, while the attack bank holds anything.
    quiet = models.PositiveSmallIntegerField(default=0)

    subject = "influence_bank"
    lead, blank = "grown", 0
    fixed = ("character_id", "sphere")
    tracked = {
        "grown": Tracked("Grow bank", Kind.INFLUENCE, amount=True),
        "attacked": Tracked("Attack bank", Kind.INFLUENCE, amount=True),
        "quiet": Tracked("Periods without an attack", Kind.INFLUENCE, amount=True),
    }

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "sphere"], name="one_bank_a_sphere")
        ]

    def __str__(self) -> str:
        return self.sphere

    def describe(self, field: str) -> Tracked:
        return Tracked(f"{self.tracked[field].label} in {self.sphere}", Kind.INFLUENCE)


class Cover(InSphere):
    """The Conceal that counted for her in a released period."""

    period = models.ForeignKey(Period, models.PROTECT, related_name="+")
    points = models.PositiveSmallIntegerField()

    subject = "influence_cover"
    lead, blank = "points", 0
    fixed = ("period_id", "character_id", "sphere")
    tracked = {"points": Tracked("Concealed", Kind.INFLUENCE)}

    def __str__(self) -> str:
        return self.sphere

    def describe(self, field: str) -> Tracked:
        return Tracked(f"Concealed in {self.sphere}", Kind.INFLUENCE)


class Allowance(models.Model):
    """Her paid level as the period closed, which gives her points however late the release is."""

    period = models.ForeignKey(Period, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    sphere = models.CharField(max_length=60)
    level = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.sphere} {self.level}"


class Matter(models.TextChoices):
    ANSWER = "answer", "Answer"
    POINTS = "points", "Points that count"
    MOVE = "move", "Level"
    GROWN = "grown", "Grow bank"
    ATTACKED = "attacked", "Attack bank"
    NOTE = "note", "Note for her report"
    SEAT = "seat", "Chosen for the seat"


class Ruling(InSphere):
    """What staff decided before the release. A later ruling on the same matter replaces it."""

    period = models.ForeignKey(Period, models.PROTECT, related_name="+")
    action = models.ForeignKey(Action, models.PROTECT, null=True, related_name="+")
    matter = models.CharField(max_length=10, choices=Matter)
    number = models.IntegerField(null=True)
    words = models.TextField(blank=True)
    reason = models.TextField(blank=True)
    # What was decided, in words that name nobody.
    gist = models.CharField(max_length=160)
    stands = models.BooleanField(default=True)

    subject = "influence_ruling"
    lead, blank = "stands", False
    fixed = ("period_id", "character_id", "sphere", "action_id", "matter", "number")
    tracked = {"stands": Tracked("Ruling", Kind.INFLUENCE, Audience.STAFF)}

    def __str__(self) -> str:
        return self.gist

    def describe(self, field: str) -> Tracked:
        return Tracked(self.gist, Kind.INFLUENCE, Audience.STAFF)


class Report(Journaled):
    """All that one character learned from a period. Reversing the release takes it back."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+", db_index=False)
    period = models.ForeignKey(Period, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # Each is a `telling.Told`, as a dict.
    lines = models.JSONField(default=list)
    stands = models.BooleanField(default=True)

    subject = "influence_report"
    lead, blank = "stands", False
    fixed = ("period_id", "character_id")
    tracked = {"stands": Tracked("Influence report", Kind.INFLUENCE)}

    def __str__(self) -> str:
        return "Influence report"


class Clue(models.Model):
    """The truth behind one line of a report, which a later Trace may find."""

    report = models.ForeignKey(Report, models.PROTECT, related_name="clues")
    line = models.PositiveIntegerField()
    sphere = models.CharField(max_length=60)
    actor = models.ForeignKey(Character, models.PROTECT, related_name="+")
    conceal = models.PositiveSmallIntegerField()
    # Set where this line names the actor behind an earlier one.
    solves = models.ForeignKey("self", models.PROTECT, null=True, related_name="solutions")

    def __str__(self) -> str:
        return f"Line {self.line + 1} of report {self.report_id}"


class Record(models.Model):
    """A released period's outcome with its working, as staff saw it. Later rules leave it be."""

    period = models.OneToOneField(Period, models.PROTECT, related_name="+")
    spheres = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Outcome of period {self.period_id}"
