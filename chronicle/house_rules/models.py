from hashlib import sha256

from django.db import models

from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked


class Article(Journaled):
    """A rule of the chronicle's own. Without a title it has been withdrawn."""

    chronicle = models.ForeignKey("Chronicle", models.PROTECT, related_name="+")
    title = models.CharField(max_length=120, blank=True)
    text = models.TextField()

    subject = "article"
    lead, blank = "title", ""
    tracked = {
        "title": Tracked("House rule", Kind.SETTING, Audience.EVERYONE),
        "text": Tracked("Its text", Kind.SETTING, Audience.EVERYONE),
    }

    def __str__(self) -> str:
        return self.title or "a withdrawn rule"

    @property
    def version(self) -> str:
        return sha256(repr((self.title, self.text)).encode()).hexdigest()
