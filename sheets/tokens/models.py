from django.db import models

from chronicle.journal.tracking import Journaled, Kind, Tracked
from chronicle.models import Chronicle, Member


class Stack(Journaled):
    """A player's karma tokens. They are hers and not her character's, so they outlast a death."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    member = models.OneToOneField(Member, models.PROTECT, related_name="+")
    tokens = models.PositiveIntegerField(default=0)

    subject = "stack"
    lead, blank = "tokens", 0
    fixed = ("member_id",)
    tracked = {"tokens": Tracked("Karma tokens", Kind.KARMA, amount=True)}

    def __str__(self) -> str:
        return "Karma tokens"
