from django.db import models

from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked
from chronicle.models import Chronicle, Entry, Member


class Stage(models.TextChoices):
    OPEN = "open"
    RULED = "ruled", "Ruled on"
    WITHDRAWN = "withdrawn"


class Query(Journaled):
    """A player's question about one entry. The journal keeps its stage, and never its words."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+", db_index=False)
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="+", db_index=False)
    character = models.ForeignKey("Character", models.PROTECT, related_name="+")
    asker = models.ForeignKey(Member, models.PROTECT, related_name="+")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.OPEN)
    # Whether staff spoke last.
    answered = models.BooleanField(default=False)

    subject = "query"
    lead = "stage"
    fixed = ("entry_id", "character_id", "asker_id")
    irreversible = "A query is reopened or withdrawn in its thread, not by reversal."
    tracked = {"stage": Tracked("Query", Kind.SHEET, Audience.STAFF)}

    class Meta:
        verbose_name_plural = "queries"
        constraints = [
            models.UniqueConstraint(fields=["entry", "character", "asker"], name="one_thread_each")
        ]
        indexes = [models.Index(fields=["chronicle", "stage", "id"], name="query_by_stage")]

    def __str__(self) -> str:
        return f"Query on entry {self.entry_id}"

    def describe(self, field: str) -> Tracked:
        return Tracked(str(self), Kind.SHEET, Audience.STAFF)

    @property
    def is_open(self) -> bool:
        return self.stage == Stage.OPEN


class Move(models.TextChoices):
    ASK = "ask", "asked"
    REPLY = "reply", "replied"
    RULE = "rule", "ruled"
    REOPEN = "reopen", "reopened it"
    WITHDRAW = "withdraw", "withdrew it"


class QueryMessage(models.Model):
    query = models.ForeignKey(Query, models.PROTECT, related_name="messages")
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    move = models.CharField(max_length=10, choices=Move)
    text = models.TextField(blank=True)
    # A ruling by the only storyteller on her own character's query.
    own_character = models.BooleanField(default=False)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.get_move_display()} on query {self.query_id}"
