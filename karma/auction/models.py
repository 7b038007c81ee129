from django.db import models

from chronicle.models import Chronicle, Entry, Member
from karma.chapters.models import Chapter


class Auction(models.Model):
    """One table. Its moves are its record; a sale is journalled."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    chapter = models.ForeignKey(Chapter, models.PROTECT, related_name="+")
    # Among the chapter's tables.
    number = models.PositiveSmallIntegerField()
    # How its cards were chosen, in words.
    deal = models.CharField(max_length=120)
    state = models.JSONField()
    # Raised by every move and every undo, so that a page can tell the newer of two snapshots.
    version = models.PositiveIntegerField(default=0)
    # Copied from the state, for lists.
    over = models.BooleanField(default=False)
    players = models.ManyToManyField(Member, related_name="+")
    dealt_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    dealt_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Table {self.number}"


class Move(models.Model):
    """One command, with the state that it left. A table's first move is its deal."""

    auction = models.ForeignKey(Auction, models.PROTECT, related_name="moves")
    # Nobody, when the table only followed what had happened elsewhere.
    actor = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField()
    do = models.CharField(max_length=30)
    command = models.JSONField()
    state = models.JSONField()
    events = models.JSONField()
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    undone_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.do
