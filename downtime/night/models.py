from django.db import models

from chronicle.models import Chronicle, Entry, Member


class TurnOrder(models.Model):
    """A storyteller's word to turn the night, kept until a worker has carried it out."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    night = models.DateField()
    # Set when she is skipping ahead to this night.
    skip_to = models.DateField(null=True)
    at = models.DateTimeField()
    waiting = models.BooleanField(default=True)
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    refusal = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["chronicle"], name="one_waiting_order", condition=models.Q(waiting=True)
            )
        ]

    def __str__(self) -> str:
        return f"turn {self.night}"
