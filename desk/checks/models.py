from django.db import models

from chronicle.models import Chronicle, Member
from sheets.models import Character


class Mark(models.Model):
    """An auditor's word that she has checked a character through a date. Not game state."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    through = models.DateField()
    # Entries with a higher id are new, even those made later on the marked day.
    last_entry = models.BigIntegerField()
    note = models.TextField(blank=True)
    marked_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    marked_at = models.DateTimeField()
    own_character = models.BooleanField(default=False)
    # A mark that is moved or taken back is kept, and stops standing.
    standing = models.BooleanField(default=True)
    taken_back_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    taken_back_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["character"], name="one_standing_mark", condition=models.Q(standing=True)
            )
        ]

    def __str__(self) -> str:
        return f"checked through {self.through}"
