from django.db import models


class Tick(models.Model):
    """When the due task last began. An installation has one row."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"tick at {self.at}"
