from django.db import models

from chronicle.journal.tracking import Journaled, Kind, Tracked
from chronicle.models import Chronicle, Member
from karma.chapters.models import Chapter
from sheets.models import Character
from sheets.roster.naming import public_name


class Ration(Journaled):
    """A player's tokens for one chapter. One that was reversed is not dealt again."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    chapter = models.ForeignKey(Chapter, models.PROTECT, related_name="+")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    tokens = models.PositiveSmallIntegerField()
    to_give = models.PositiveSmallIntegerField()
    dealt = models.BooleanField(default=True)

    subject = "ration"
    lead, blank = "dealt", False
    fixed = ("chapter_id", "member_id", "character_id", "tokens", "to_give")
    tracked = {"dealt": Tracked("The chapter's tokens dealt", Kind.KARMA)}

    class Meta:
        constraints = [models.UniqueConstraint(fields=["chapter", "member"], name="one_ration")]

    def __str__(self) -> str:
        return "The chapter's tokens"


class Nomination(Journaled):
    """A token that one player gave another. `character` and `to` are whom they were playing."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    chapter = models.ForeignKey(Chapter, models.PROTECT, related_name="+")
    giver = models.ForeignKey(Member, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    receiver = models.ForeignKey(Member, models.PROTECT, related_name="+")
    to = models.ForeignKey(Character, models.PROTECT, related_name="+")
    why = models.CharField(max_length=200)
    stands = models.BooleanField(default=True)

    subject = "nomination"
    lead, blank = "stands", False
    fixed = ("chapter_id", "giver_id", "character_id", "receiver_id", "to_id", "why")
    tracked = {"stands": Tracked("Nominated", Kind.KARMA)}

    def __str__(self) -> str:
        return f"Nominated {public_name(self.to)}"

    def describe(self, field: str) -> Tracked:
        return Tracked(str(self), Kind.KARMA)
