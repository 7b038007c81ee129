from dataclasses import replace

from django.db import models

from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked
from chronicle.models import Chronicle, Member, Role


def may_play(member: Member) -> bool:
    return member.active and member.user_id is not None and member.true_role != Role.AUDITOR


class Legacy(models.Model):
    """One copy of the game. Its cards change for good, so it is played one game at a time."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    name = models.CharField(max_length=80)
    host = models.ForeignKey(Member, models.PROTECT, related_name="+")
    opened_at = models.DateTimeField()
    # Its host's own, for learning against the computer.
    practice = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class Player(models.Model):
    """Someone who plays a legacy: a member, or without one the computer."""

    legacy = models.ForeignKey(Legacy, models.PROTECT, related_name="players")
    member = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    # What the computer is called. A member goes by her own name.
    name = models.CharField(max_length=40, blank=True)

    def __str__(self) -> str:
        return str(self.member) if self.member else self.name


class Stage(models.TextChoices):
    GATHERING = "gathering"
    PLAYING = "playing"
    OVER = "over"
    ABANDONED = "abandoned"


UNDER_WAY = (Stage.GATHERING, Stage.PLAYING)


class Match(models.Model):
    """One game. Its moves are its record; what outlasts it is journalled."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    legacy = models.ForeignKey(Legacy, models.PROTECT, related_name="matches")
    number = models.PositiveSmallIntegerField()
    # Which of the campaign's games it is, from 1. A custom game has none.
    campaign_game = models.PositiveSmallIntegerField(null=True)
    host = models.ForeignKey(Member, models.PROTECT, related_name="+")
    # While it gathers, those that have no chair are open to anyone.
    seats = models.PositiveSmallIntegerField()
    live = models.BooleanField(default=False)
    clans_dealt = models.BooleanField(default=False)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.GATHERING)
    state = models.JSONField(null=True)
    # Whose move it is. A game being played that waits for nobody waits for the computer.
    waits_for = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    round = models.PositiveSmallIntegerField(default=0)
    # These two follow only what everyone may know, so arming a reaction moves neither.
    version = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField()
    # This counts the secret moves too, and is never shown.
    length = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["legacy"],
                name="one_game_at_a_time",
                condition=models.Q(stage__in=UNDER_WAY),
            )
        ]

    def __str__(self) -> str:
        return f"Game {self.number}"


class Chair(models.Model):
    match = models.ForeignKey(Match, models.PROTECT, related_name="chairs")
    # Her seat in the game's state.
    place = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    accepted = models.BooleanField(default=True)
    # She resigned, or was absent, and the computer plays on for her.
    handed_over = models.BooleanField(default=False)
    # How many moves she has made that only she may know of.
    secret_moves = models.PositiveIntegerField(default=0)
    clan = models.CharField(max_length=40, blank=True)
    score = models.SmallIntegerField(null=True)

    class Meta:
        ordering = ["place"]

    def __str__(self) -> str:
        return str(self.player)

    @property
    def sitter(self) -> Member | None:
        """The member who plays this seat now. Without one, the computer does."""
        member = self.player.member
        return member if member and may_play(member) and not self.handed_over else None


class Step(models.Model):
    """A move, or for number 0 the deal."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()
    place = models.PositiveSmallIntegerField(null=True)
    actor = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+", db_index=False)
    at = models.DateTimeField()
    move = models.JSONField(default=dict)
    dice = models.JSONField(default=list)
    events = models.JSONField(default=list)
    secret = models.BooleanField(default=False)
    # What it replaced. Undoing these from the match's state gives the state after any step.
    before = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_step_each")]

    def __str__(self) -> str:
        return f"Move {self.number}"


class Vampire(Journaled):
    """A card that has been elevated."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    legacy = models.ForeignKey(Legacy, models.PROTECT, related_name="vampires")
    match = models.ForeignKey(Match, models.PROTECT, related_name="+")
    raised_by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    card = models.CharField(max_length=40)
    clan = models.CharField(max_length=40)
    # The cards above her in the game that raised her, from her sire up to the leader.
    forebears = models.JSONField(default=list)
    name = models.CharField(max_length=40, blank=True)
    boons = models.JSONField(default=list)

    subject = "ancilla"
    lead, blank = "name", ""
    permanent = "Status in Heritage is for good."
    fixed = ("legacy_id", "match_id", "raised_by_id", "card", "clan", "forebears")
    tracked = {
        "name": Tracked("Elevated", Kind.HERITAGE, Audience.EVERYONE),
        "boons": Tracked("Boons", Kind.HERITAGE, Audience.EVERYONE),
    }

    def __str__(self) -> str:
        return self.name

    def describe(self, field: str) -> Tracked:
        tracked = self.tracked[field]
        return tracked if field == self.lead else replace(tracked, label=f"{self}: {tracked.label}")
