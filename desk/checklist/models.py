from django.db import models

from chronicle.models import Chronicle


class Checklist(models.Model):
    """What storytellers have said of their first steps. What is done is read from the game."""

    chronicle = models.OneToOneField(Chronicle, models.PROTECT, related_name="+")
    skipped = models.JSONField(default=list)
    put_away = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "first steps"
