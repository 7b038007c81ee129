from decimal import Decimal

from django.db import models

from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked
from chronicle.models import Chronicle
from sheets.characters.models import Character, State
from sheets.items.models import Answer


class Ending(Journaled):
    """Her retirement or destruction. It stops standing if she is brought back."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    outcome = models.CharField(max_length=10, choices=State)
    night = models.DateField()
    standing = models.BooleanField(default=True)
    successor = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    carried = models.DecimalField(max_digits=11, decimal_places=2, default=Decimal(0))

    subject = "ending"
    lead, blank = "standing", False
    fixed = ("character_id", "outcome", "night")
    tracked = {
        "standing": Tracked("Her story is closed", Kind.SHEET),
        # By an override it may be another player's character, whose name is not hers to read.
        "successor_id": Tracked("Successor", Kind.SHEET, Audience.STAFF),
        "carried": Tracked("XP carried to her successor", Kind.SHEET),
    }

    def __str__(self) -> str:
        return f"{self.character}'s ending"


class Retirement(Journaled):
    """A player's request to retire her own character."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    wishes = models.TextField()
    answer = models.CharField(max_length=10, choices=Answer, default=Answer.WAITING.value)

    subject = "retirement"
    lead, blank = "answer", ""
    fixed = ("character_id",)
    tracked = {"answer": Tracked("Request to retire", Kind.SHEET)}

    def __str__(self) -> str:
        return str(self.character)
