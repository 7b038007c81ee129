from dataclasses import replace

from django.db import models

from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked
from chronicle.models import Chronicle
from heritage.cards.box import the_box
from heritage.matches.models import Legacy, Match, Player


class Finish(Journaled):
    """How one player finished one of the campaign's games."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    legacy = models.ForeignKey(Legacy, models.PROTECT, related_name="+")
    match = models.ForeignKey(Match, models.PROTECT, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    game = models.PositiveSmallIntegerField()
    clan = models.CharField(max_length=40)
    score = models.SmallIntegerField()
    rank = models.PositiveSmallIntegerField()
    missions = models.JSONField(default=list)
    points = models.PositiveSmallIntegerField(null=True)

    subject = "campaign_finish"
    lead = "points"
    permanent = "What the campaign's chronicle says of a game is for good."
    fixed = ("legacy_id", "match_id", "player_id", "game", "clan", "score", "rank", "missions")
    tracked = {"points": Tracked("Campaign points", Kind.HERITAGE, Audience.EVERYONE)}

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["legacy", "game", "player"], name="one_finish_a_game")
        ]

    def __str__(self) -> str:
        return f"Campaign game {self.game}"

    def describe(self, field: str) -> Tracked:
        # By clan, to keep the member's name, which she may have erased, out of the line.
        clan = the_box().clans[self.clan].name
        return replace(self.tracked[field], label=f"Campaign points for playing the {clan}")


class Decision(Journaled):
    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    legacy = models.ForeignKey(Legacy, models.PROTECT, related_name="+")
    # The chapter's winner, whoever spoke for her.
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    chapter = models.PositiveSmallIntegerField()
    option = models.CharField(max_length=40)
    label = models.CharField(max_length=80, blank=True)

    subject = "campaign_decision"
    lead, blank = "label", ""
    permanent = "A chapter's decision is for good."
    fixed = ("legacy_id", "player_id", "chapter", "option")
    tracked = {"label": Tracked("Decision", Kind.HERITAGE, Audience.EVERYONE)}

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["legacy", "chapter"], name="one_decision_a_chapter")
        ]

    def __str__(self) -> str:
        return f"Campaign chapter {self.chapter}"
