from django.db import models

from chronicle.models import Chronicle, Member


class Stage(models.TextChoices):
    WRITING = "writing", "Draft"
    SUBMITTED = "submitted"
    RETURNED = "returned"
    APPROVED = "approved"


class Draft(models.Model):
    """A character in the making. She is not game state until she is approved."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    # A storyteller's draft may be for the storytellers, rather than for her to play.
    for_staff = models.BooleanField(default=False)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.WRITING)
    picks = models.JSONField(default=dict)
    # Counts every change, so that a ruling applies only to the version that was read.
    revision = models.PositiveIntegerField(default=0)
    # For each step, the revision that last changed it and the open page that did so.
    saves = models.JSONField(default=dict)
    # Why a storyteller last returned it.
    note = models.TextField(blank=True)
    changed_at = models.DateTimeField()
    character = models.ForeignKey("Character", models.PROTECT, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["chronicle", "stage"], name="draft_by_stage")]

    def __str__(self) -> str:
        return str(self.picks.get("name") or "Someone nameless")

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.WRITING, Stage.RETURNED)
