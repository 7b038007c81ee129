from django.db import models

from chronicle.journal.tracking import Journaled, Kind, Tracked
from chronicle.models import Chronicle


class Condition(Journaled):
    """Something that is true of her for a while: a raised Attribute, a frenzy, a taint."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey("Character", models.PROTECT, related_name="+")
    # A short word by which the code that made it finds it again.
    kind = models.CharField(max_length=20)
    label = models.CharField(max_length=120)
    # A rating that it changes, by name, and by how much.
    trait = models.CharField(max_length=60, blank=True)
    amount = models.SmallIntegerField(default=0)
    for_the_scene = models.BooleanField(default=False)
    # The last night on which it holds. Without one, it holds until it is ended.
    until = models.DateField(null=True)
    active = models.BooleanField(default=True)

    subject = "condition"
    lead, blank = "active", False
    fixed = ("character_id", "kind", "label", "trait", "amount", "for_the_scene", "until")
    tracked = {"active": Tracked("Condition", Kind.HEALTH)}

    def __str__(self) -> str:
        return self.label

    def describe(self, field: str) -> Tracked:
        return Tracked(self.label, Kind.HEALTH)
