from django.db import models

from chronicle import clock
from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked


class Stage(models.TextChoices):
    OPEN = "open"
    CLOSED = "closed"
    RELEASED = "released"
    # Its opening was reversed.
    CANCELLED = "cancelled"


def _public(label: str) -> Tracked:
    return Tracked(label, Kind.PERIOD, Audience.EVERYONE)


class Period(Journaled):
    """The time between games. What is filed in it stays secret until staff release it."""

    chronicle = models.ForeignKey("Chronicle", models.PROTECT, related_name="+")
    name = models.CharField(max_length=60)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.OPEN)
    opened_at = models.DateTimeField()
    deadline = models.DateTimeField()
    # How many actions each character may file.
    allowance = models.PositiveSmallIntegerField(default=3)
    closed_at = models.DateTimeField(null=True)
    released_at = models.DateTimeField(null=True)
    # The deadline of which players were last reminded. The schedule's own, and not game state.
    reminded_of = models.DateTimeField(null=True)
    # A record of downtime that was played elsewhere. It is born released, and takes no turn.
    imported = models.BooleanField(default=False)

    subject = "period"
    lead, blank = "stage", Stage.CANCELLED.value
    fixed = ("opened_at", "imported")
    tracked = {
        "stage": _public("Downtime period"),
        "name": _public("Name of the period"),
        "deadline": _public("Deadline"),
        "allowance": _public("Actions allowed"),
        "closed_at": _public("Closed"),
        "released_at": _public("Released"),
    }

    def __str__(self) -> str:
        return self.name

    @property
    def takes_filings(self) -> bool:
        """The deadline binds from its very second, however late the schedule closes the period."""
        return self.stage == Stage.OPEN and clock.now() < self.deadline
