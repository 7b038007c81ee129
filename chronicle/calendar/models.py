from django.db import models


class Hold(models.Model):
    """Something in progress, such as a game, for which the schedule waits."""

    chronicle = models.ForeignKey("Chronicle", models.PROTECT, related_name="holds")
    label = models.CharField(max_length=80)
    opened_by = models.ForeignKey("Member", models.PROTECT, related_name="+")
    opened_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.label
