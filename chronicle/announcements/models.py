from django.db import models


class Announcement(models.Model):
    """Public word from a storyteller: the only text that leaves the site in full."""

    chronicle = models.ForeignKey("Chronicle", models.PROTECT, related_name="+")
    author = models.ForeignKey("Member", models.PROTECT, related_name="+")
    text = models.TextField()
    url = models.CharField(max_length=200, blank=True)
    at = models.DateTimeField()
    withdrawn = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.text
