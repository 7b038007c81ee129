from django.db import models

from chronicle.models import Member
from downtime.filed.models import Filing


class Jotting(models.Model):
    """An answer that one of the staff has typed and not saved. Only she reads it."""

    filing = models.ForeignKey(Filing, models.PROTECT, related_name="+")
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    answer = models.TextField(blank=True)
    note = models.TextField(blank=True)
    # What she had before her as she typed.
    revision = models.PositiveIntegerField()
    edition = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["author", "filing"], name="one_jotting")]

    def __str__(self) -> str:
        return "Unsaved answer"
