from dataclasses import replace

from django.db import models

from chronicle.journal.tracking import Journaled, Kind, Tracked
from chronicle.models import Chronicle, Member
from karma.cards.rules.deck import DECK, Card
from karma.chapters.models import Chapter
from sheets.models import Character


class PrizeStage(models.TextChoices):
    WON = "won", "Won"
    APPLIED = "applied", "Applied"
    REFUNDED = "refunded", "Refunded"
    LAPSED = "lapsed", "Lapsed"


class Prize(Journaled):
    """A card that a character has won."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    chapter = models.ForeignKey(Chapter, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # Whose tokens bought it, since the character may change hands before a refund.
    payer = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    card = models.CharField(max_length=24)
    price = models.PositiveIntegerField()
    # Empty once the sale has been reversed.
    stage = models.CharField(max_length=10, choices=PrizeStage, blank=True)
    # What it changed, in words.
    outcome = models.TextField(blank=True)

    subject = "prize"
    lead, blank = "stage", ""
    fixed = ("chapter_id", "character_id", "payer_id", "card", "price")
    tracked = {"stage": Tracked("Card", Kind.KARMA), "outcome": Tracked("Gave", Kind.KARMA)}

    def __str__(self) -> str:
        return self.tarot.name

    def describe(self, field: str) -> Tracked:
        return Tracked(f"What {self} gave" if field == "outcome" else str(self), Kind.KARMA)

    @property
    def tarot(self) -> Card:
        return DECK[self.card]

    @property
    def is_waiting(self) -> bool:
        return self.stage == PrizeStage.WON


class Use(Journaled):
    """Her word that she used a trait in a chapter, where no recorded roll shows it."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    chapter = models.ForeignKey(Chapter, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    group = models.CharField(max_length=32)
    name = models.CharField(max_length=60)
    given = models.BooleanField(default=True)
    note = models.CharField(max_length=200, blank=True)
    # How many applied cards rest on it.
    cards = models.PositiveSmallIntegerField(default=0)

    subject = "use"
    lead, blank = "given", False
    fixed = ("chapter_id", "character_id", "group", "name")
    tracked = {
        "given": Tracked("her word that she used it", Kind.KARMA),
        "note": Tracked("how she used it", Kind.KARMA),
        "cards": Tracked("cards that rest on her word", Kind.KARMA, amount=True),
    }

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["chapter", "character", "group", "name"], name="one_word_for_a_trait"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def describe(self, field: str) -> Tracked:
        return replace(self.tracked[field], label=f"{self}: {self.tracked[field].label}")
