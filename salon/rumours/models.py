from django.db import models

from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked
from chronicle.models import Chronicle, Member, Period
from salon.rumours.rules import Aim
from sheets.models import Character


class Stage(models.TextChoices):
    PROPOSED = "proposed"
    DRAFT = "draft"
    HELD = "held"
    SENT = "sent"
    WITHDRAWN = "withdrawn"
    DECLINED = "declined"
    # Thrown away before anyone heard it.
    DROPPED = "dropped"


UNSENT = (Stage.PROPOSED, Stage.DRAFT, Stage.HELD)


class Rumour(Journaled):
    """The journal follows where it stands. Its words and its aim are secret, and stay here."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    stage = models.CharField(max_length=10, choices=Stage)
    # The period whose release it waits, or waited, for.
    period = models.ForeignKey(Period, models.PROTECT, null=True, related_name="+")
    text = models.TextField()
    # A plot secret.
    truth = models.TextField(blank=True)
    aimed = models.JSONField(default=dict)
    aim_in_words = models.TextField(blank=True)
    # Whom its sender confirmed, or nobody once it is saved unsent. A held rumour goes to no others.
    previewed = models.JSONField(default=list)
    revision = models.PositiveIntegerField(default=0)
    author = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    written_at = models.DateTimeField()
    sent_at = models.DateTimeField(null=True)
    sent_night = models.DateField(null=True)

    proposer = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    # As her player wrote it, whatever staff make of it.
    proposal = models.TextField(blank=True)
    wishes = models.TextField(blank=True)
    answer = models.TextField(blank=True)

    subject = "rumour"
    lead, blank = "stage", Stage.DROPPED.value
    fixed = ("proposer_id",)
    tracked = {
        "stage": Tracked("Rumour", Kind.RUMOUR, Audience.STAFF),
        "period_id": Tracked("Held for", Kind.RUMOUR, Audience.STAFF),
    }

    def __str__(self) -> str:
        return f"Rumour {self.pk}"

    def describe(self, field: str) -> Tracked:
        label = str(self) if field == "stage" else f"{self}, held for"
        return Tracked(label, Kind.RUMOUR, Audience.STAFF)

    @property
    def aim(self) -> Aim:
        return Aim.stored(self.aimed)

    @property
    def is_unsent(self) -> bool:
        return self.stage in UNSENT


class Hearing(Journaled):
    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    rumour = models.ForeignKey(Rumour, models.PROTECT, related_name="hearings", db_index=False)
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    heard = models.BooleanField(default=True)

    subject = "hearing"
    lead, blank = "heard", False
    fixed = ("rumour_id", "character_id")
    tracked = {"heard": Tracked("Heard a rumour", Kind.RUMOUR)}

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rumour", "character"], name="heard_once")]
        indexes = [models.Index(fields=["rumour", "character", "heard"], name="hearing_counted")]

    def __str__(self) -> str:
        return "Heard a rumour"
