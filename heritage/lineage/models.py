from dataclasses import replace

from django.db import models

from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked
from chronicle.models import Chronicle
from heritage.matches.models import Vampire
from sheets.models import Character


class Arrival(Journaled):
    """A vampire of Heritage has entered the chronicle as this character."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    vampire = models.OneToOneField(Vampire, models.PROTECT, related_name="+")
    character = models.OneToOneField(Character, models.PROTECT, related_name="+")

    subject = "arrival"
    lead = "vampire_id"
    permanent = "A character is never deleted. Retire her instead."
    fixed = ("character_id",)
    tracked = {"vampire_id": Tracked("Came from Heritage as", Kind.HERITAGE, Audience.STAFF)}

    def __str__(self) -> str:
        return "an arrival from Heritage"


class Descent(Journaled):
    """Who sired a character or a vampire of Heritage.

    Someone who is both is always named as the vampire, so no link tells that she has arrived.
    """

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.OneToOneField(Character, models.PROTECT, null=True, related_name="+")
    vampire = models.OneToOneField(Vampire, models.PROTECT, null=True, related_name="+")
    recorded = models.BooleanField(default=True)
    sire_character = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    sire_vampire = models.ForeignKey(Vampire, models.PROTECT, null=True, related_name="+")
    known = models.BooleanField(default=False)

    subject = "descent"
    lead, blank = "recorded", False
    fixed = ("character_id", "vampire_id")
    tracked = {
        "recorded": Tracked("In the Book of Lineage", Kind.HERITAGE, Audience.STAFF),
        "sire_character_id": Tracked("Sired by", Kind.HERITAGE, Audience.STAFF),
        "sire_vampire_id": Tracked("Sired in Heritage by", Kind.HERITAGE, Audience.STAFF),
        "known": Tracked("Sire known to all", Kind.HERITAGE, Audience.STAFF),
    }

    def __str__(self) -> str:
        return "a line of descent"

    def describe(self, field: str) -> Tracked:
        tracked = self.tracked[field]
        if self.vampire is None:
            return tracked
        return replace(tracked, label=f"{self.vampire}: {tracked.label}")
