from django.db import models

from chronicle.models import Member


class Note(models.Model):
    """Staff's words about a character. Not game state, so not in the journal."""

    character = models.ForeignKey("Character", models.PROTECT, related_name="notes")
    # None if it was imported from the command line.
    author = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    text = models.TextField()
    # A plot secret is kept from auditors too.
    plot_secret = models.BooleanField(default=False)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"note {self.pk}"
