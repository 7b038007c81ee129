from dataclasses import replace
from datetime import date, timedelta

from django.db import models

from chronicle import clock
from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked
from chronicle.models import Chronicle, Hold, Member
from sheets.models import Character


class Stage(models.TextChoices):
    PLANNED = "planned"
    OPEN = "open", "Doors open"
    ENDED = "ended"
    CANCELLED = "cancelled"


# The stage of an imported game once its import is undone. Unlike a cancelled one, no page has it.
UNLISTED = ""


def _public(label: str) -> Tracked:
    return Tracked(label, Kind.GAME, Audience.EVERYONE)


class Game(Journaled):
    """One evening of play. Every member may read all of it."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    title = models.CharField(max_length=80)
    starts = models.DateTimeField()
    ends = models.DateTimeField()
    place = models.CharField(max_length=160, blank=True)
    about = models.TextField(blank=True)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.PLANNED)
    opened_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    # How often Session's End has been applied: once, and again for each late addition.
    closings = models.PositiveSmallIntegerField(default=0)
    hold = models.ForeignKey(Hold, models.SET_NULL, null=True, related_name="+")
    # Raised by whatever the live pages show, so that they can tell the newer of two snapshots.
    version = models.PositiveIntegerField(default=0)

    subject = "game"
    lead, blank = "stage", Stage.CANCELLED.value
    tracked = {
        "stage": _public("Game"),
        "title": _public("Title of the game"),
        "starts": _public("Starts"),
        "ends": _public("Ends"),
        "place": _public("Place"),
        "about": _public("About the game"),
        "opened_at": _public("Doors opened"),
        "ended_at": _public("Session ended"),
        "closings": _public("Times that Session's End was applied"),
    }

    def __str__(self) -> str:
        return self.title

    @property
    def day(self) -> date:
        return self.starts.astimezone(self.chronicle.zone).date()

    @property
    def played_on(self) -> date:
        """The date on which its XP was earned. Doors opened early move it forward."""
        return (
            min(self.starts, self.opened_at or self.starts).astimezone(self.chronicle.zone).date()
        )

    @property
    def is_near(self) -> bool:
        return self.starts - clock.now() < timedelta(days=1)

    @property
    def has_begun(self) -> bool:
        return self.stage in (Stage.OPEN, Stage.ENDED)


class Answer(models.TextChoices):
    YES = "yes", "Coming"
    MAYBE = "maybe"
    NO = "no", "Not coming"


class Reply(models.Model):
    """An RSVP. It is an intention, and not game state."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="replies")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    answer = models.CharField(max_length=5, choices=Answer)
    # Which of her characters will earn, where she has several.
    character = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")

    class Meta:
        verbose_name_plural = "replies"
        constraints = [models.UniqueConstraint(fields=["game", "member"], name="one_reply")]

    def __str__(self) -> str:
        return f"{self.member}: {self.get_answer_display()}"


class Comer(models.TextChoices):
    MEMBER = "member"
    WALK_IN = "walk_in", "Walk-in"
    VISITOR = "visitor"


class Attendance(Journaled):
    """One person at one game."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    game = models.ForeignKey(Game, models.PROTECT, related_name="attendances")
    comer = models.CharField(max_length=8, choices=Comer)
    member = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    # Who she came as. This is the character who earns, unless she is visiting.
    character = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    # For those with no account. The journal copies no person's name.
    guest = models.CharField(max_length=80, blank=True)
    home = models.CharField(max_length=80, blank=True)
    at = models.DateTimeField()
    present = models.BooleanField(default=True)
    # Whether Session's End has dealt with her.
    settled = models.BooleanField(default=False)

    subject = "attendance"
    lead, blank = "present", False
    fixed = ("game_id", "comer", "member_id", "character_id")
    tracked = {
        "present": Tracked("Checked in", Kind.GAME),
        "settled": Tracked("Settled at Session's End", Kind.GAME),
    }

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "member"], name="one_check_in", condition=models.Q(present=True)
            )
        ]

    def __str__(self) -> str:
        return str(self.member or self.guest)

    def describe(self, field: str) -> Tracked:
        tracked = self.tracked[field]
        who = "" if self.character_id else f" ({self.get_comer_display().lower()})"
        return replace(tracked, label=f"{tracked.label}: {self.game}{who}")


class Hand(models.Model):
    """A player's call for a narrator."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="hands")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    need = models.CharField(max_length=200, blank=True)
    where = models.CharField(max_length=80, blank=True)
    at = models.DateTimeField()
    taken_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    up = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "member"], name="one_hand_up", condition=models.Q(up=True)
            )
        ]

    def __str__(self) -> str:
        return f"{self.member}'s hand"


class Feed(models.Model):
    """The secret in the address of a member's calendar feed, since calendars cannot sign in."""

    member = models.OneToOneField(Member, models.PROTECT, related_name="+")
    token = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"{self.member}'s calendar feed"
