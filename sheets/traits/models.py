from dataclasses import replace

from django.db import models

from chronicle.journal.tracking import Journaled, Kind, Tracked
from chronicle.models import Chronicle


class Trait(Journaled):
    """Dots, a count of one named Trait, or a merit's points. At 0 she does not have it."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+", db_index=False)
    character = models.ForeignKey("Character", models.PROTECT, related_name="+", db_index=False)
    group = models.CharField(max_length=32)
    name = models.CharField(max_length=60)
    rating = models.PositiveSmallIntegerField()
    # Further dots that the story has handed her. They count for nothing until they are paid for.
    earned = models.PositiveSmallIntegerField(default=0)
    # How many of those the Salon has a record for. It keeps this count; edits only respect it.
    recorded = models.PositiveSmallIntegerField(default=0)
    # Lost in challenges or spent on retests, until staff refresh them. Lowering the rating
    # leaves this alone, so it may be the higher of the two.
    spent = models.PositiveSmallIntegerField(default=0)

    subject = "trait"
    lead, blank = "rating", 0
    fixed = ("character_id", "group", "name")
    tracked = {
        "rating": Tracked("Rating", Kind.TRAIT),
        "earned": Tracked("Earned", Kind.TRAIT),
        "spent": Tracked("Spent", Kind.TRAIT, amount=True),
    }

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "group", "name"], name="one_of_a_trait")
        ]
        indexes = [
            models.Index(fields=["chronicle", "group", "name"], name="trait_by_name"),
            # All that the ledger reads of a seat, whose rows lie scattered among the sheets.
            models.Index(
                fields=["chronicle", "group", "name", "character", "rating", "earned", "id"],
                name="trait_seat",
                condition=models.Q(group="influence"),
            ),
            models.Index(fields=["chronicle"], name="trait_spent", condition=models.Q(spent__gt=0)),
        ]

    def __str__(self) -> str:
        return self.name

    def describe(self, field: str) -> Tracked:
        group = self.chronicle.book.group[self.group]
        alone = group.names == (self.name,)
        label = self.name if alone else f"{self.name} ({group.title})"
        if field == "spent":
            # Not the group's kind, since the Status reports count every line of theirs.
            return replace(self.tracked[field], label=f"{label}, spent")
        return Tracked(
            f"{label}, earned but unpaid" if field == "earned" else label, Kind(group.kind)
        )
