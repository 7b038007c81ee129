from django.db import models

from chronicle.models import Chronicle, Entry, Hold, Member
from sheets.models import Character


class Fight(models.Model):
    """A scene in the tracker. Its steps are its record; what reaches a sheet is journalled."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+", db_index=False)
    name = models.CharField(max_length=80)
    engine = models.CharField(max_length=20)
    # What the QR code carries.
    code = models.CharField(max_length=24, unique=True)
    state = models.JSONField()
    # Raised by every step and every undo, so that a page can tell the newer of two snapshots.
    version = models.PositiveIntegerField(default=0)
    # Copied from the state, for lists.
    over = models.BooleanField(default=False)
    characters = models.ManyToManyField(Character, related_name="+")
    hold = models.ForeignKey(Hold, models.SET_NULL, null=True, related_name="+")
    started_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    started_at = models.DateTimeField()
    changed_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["chronicle", "over", "changed_at"], name="fight_by_change")]

    def __str__(self) -> str:
        return self.name


class Step(models.Model):
    """One command, with all that is needed to play it again or to take it back."""

    fight = models.ForeignKey(Fight, models.PROTECT, related_name="steps")
    actor = models.ForeignKey(Member, models.PROTECT, related_name="+")
    as_staff = models.BooleanField()
    at = models.DateTimeField()
    do = models.CharField(max_length=30)
    command = models.JSONField()
    chance = models.JSONField()
    # Those whose sheets had changed outside the fight, as they were found.
    found = models.JSONField()
    # What the step replaced in the state.
    before = models.JSONField()
    events = models.JSONField()
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    undone_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.do
