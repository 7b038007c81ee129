from dataclasses import replace

from django.db import models

from chronicle.journal.tracking import Journaled, Kind, Tracked
from chronicle.models import Chronicle


class Hold(models.TextChoices):
    SALARY = "salary"
    VITAE = "vitae"
    DISCIPLINE = "discipline", "A Discipline"


class Person(Journaled):
    """Who stands behind a Background. For one that is only ground, the name is the ground's."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey("Character", models.PROTECT, related_name="+")
    background = models.CharField(max_length=80)
    name = models.CharField(max_length=80)
    met = models.CharField(max_length=200, blank=True)
    gets = models.CharField(max_length=200, blank=True)
    stops = models.CharField(max_length=200, blank=True)
    ground = models.CharField(max_length=120, blank=True)
    hold = models.CharField(max_length=10, choices=Hold, blank=True)
    # The salary and the renewal date live only on these rows, so they cannot drift apart.
    upkeep = models.ForeignKey("Upkeep", models.PROTECT, null=True, related_name="+")
    ghoul = models.ForeignKey("Ghoul", models.PROTECT, null=True, related_name="+")
    discipline = models.CharField(max_length=80, blank=True)
    active = models.BooleanField(default=True)

    subject = "person"
    lead, blank = "active", False
    fixed = ("character_id", "background")
    tracked = {
        "active": Tracked("hers", Kind.PEOPLE),
        "name": Tracked("name", Kind.PEOPLE),
        "met": Tracked("where they met", Kind.PEOPLE),
        "gets": Tracked("what they get", Kind.PEOPLE),
        "stops": Tracked("what would end it", Kind.PEOPLE),
        "ground": Tracked("ground", Kind.PEOPLE),
        "hold": Tracked("held by", Kind.PEOPLE),
        "upkeep_id": Tracked("line of upkeep", Kind.PEOPLE),
        "ghoul_id": Tracked("as a ghoul", Kind.PEOPLE),
        "discipline": Tracked("Discipline", Kind.PEOPLE),
    }

    def __str__(self) -> str:
        return self.name

    def describe(self, field: str) -> Tracked:
        tracked = self.tracked[field]
        return replace(tracked, label=f"{self.name} ({self.background}): {tracked.label}")
