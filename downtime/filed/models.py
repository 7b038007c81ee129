from django.db import models

from chronicle.journal.tracking import Journaled, Kind, Tracked
from chronicle.models import Chronicle, Member, Period
from downtime.town.models import Site
from sheets.models import Character
from sheets.rolls.models import Roll


class ActionKind(models.TextChoices):
    INVESTIGATE = "investigate"
    LEARN = "learn"
    MEET = "meet"
    PATROL = "patrol"
    ACQUIRE = "acquire"
    RENEW = "renew", "Renew a hold"
    OTHER = "other"


class FilingStage(models.TextChoices):
    """Only a filed action counts. Whether it is released is its period's stage."""

    FILED = "filed"
    WITHDRAWN = "withdrawn"
    # She left play before the period closed.
    LAPSED = "lapsed"


class Worded(models.Model):
    kind = models.CharField(max_length=12, choices=ActionKind)
    words = models.TextField()
    # What she brings: in her words, and as labels from her sheet, such as "Contacts 2".
    brings = models.TextField(blank=True)
    brought = models.JSONField(default=list)

    class Meta:
        abstract = True


class Filing(Journaled, Worded):
    """One action in a player's own words. The journal has its stage and edition, never prose."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    period = models.ForeignKey(Period, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    stage = models.CharField(max_length=10, choices=FilingStage, default=FilingStage.FILED)
    filed_at = models.DateTimeField()
    edition = models.PositiveIntegerField(default=1)
    edited_at = models.DateTimeField(null=True)

    # Staff's, and not game state. She reads a ready `answer` once released, and nothing else.
    assignee = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    answer = models.TextField(blank=True)
    note = models.TextField(blank=True)
    ready = models.BooleanField(default=False)
    answered_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    answered_at = models.DateTimeField(null=True)
    # Counts staff's saves, so that two of them never overwrite each other.
    revision = models.PositiveIntegerField(default=0)
    # The edition that staff had before them when they last saved the answer.
    edition_answered = models.PositiveIntegerField(null=True)

    subject = "filing"
    lead, blank = "stage", FilingStage.WITHDRAWN.value
    fixed = ("period_id", "character_id")
    tracked = {
        "stage": Tracked("Downtime action", Kind.FILING),
        "edition": Tracked("Edition of a downtime action", Kind.FILING),
    }

    class Meta:
        # A release's page counts a whole period's actions without reading their prose.
        indexes = [models.Index(fields=["period", "stage", "ready", "id"], name="filing_by_ready")]

    def __str__(self) -> str:
        return "Downtime action"

    @property
    def stands(self) -> bool:
        return self.stage == FilingStage.FILED

    @property
    def edited_since_answer(self) -> bool:
        return self.edition_answered not in (None, self.edition)


class Edition(Worded):
    """Every wording that an action has had, the present one included."""

    filing = models.ForeignKey(Filing, models.PROTECT, related_name="editions")
    number = models.PositiveIntegerField()
    at = models.DateTimeField()
    # The fields of each of its `Concern`s.
    concerns = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["filing", "number"], name="one_edition")]

    def __str__(self) -> str:
        return f"Edition {self.number}"


class Concern(models.Model):
    """One character, site or sphere that an action touches."""

    filing = models.ForeignKey(Filing, models.PROTECT, related_name="about")
    character = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    site = models.ForeignKey(Site, models.PROTECT, null=True, related_name="+")
    sphere = models.CharField(max_length=60, blank=True)
    # The name as the town knew it when she wrote, which is the only one to show her.
    called = models.CharField(max_length=80)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.called


class Says(models.TextChoices):
    QUESTION = "question"
    CALL = "call", "Call for a roll"
    REPLY = "reply"
    RESULT = "result", "Roll"
    FOLLOW_UP = "follow_up", "Follow-up question"
    # Staff's answer to a follow-up.
    ANSWER = "answer"


class Message(models.Model):
    """A line of the talk about one action. Her player and staff read all of it."""

    filing = models.ForeignKey(Filing, models.PROTECT, related_name="messages")
    kind = models.CharField(max_length=10, choices=Says)
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    words = models.TextField(blank=True)
    # A question or a call waits on her; a follow-up waits on staff.
    waiting = models.BooleanField(default=False)
    # Of a call.
    first = models.CharField(max_length=80, blank=True)
    second = models.CharField(max_length=80, blank=True)
    difficulty = models.PositiveSmallIntegerField(null=True)
    # Of a result.
    call = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    roll = models.ForeignKey(Roll, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def pool(self) -> str:
        return " + ".join(filter(None, (self.first, self.second)))

    @property
    def from_staff(self) -> bool:
        return self.kind in (Says.QUESTION, Says.CALL, Says.ANSWER)


class Extension(Journaled):
    """More time, or more actions, for one character in one period."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    period = models.ForeignKey(Period, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    until = models.DateTimeField(null=True)
    extra = models.PositiveSmallIntegerField(default=0)

    subject = "extension"
    lead, blank = "extra", 0
    fixed = ("period_id", "character_id")
    tracked = {
        "until": Tracked("Her own deadline", Kind.FILING),
        "extra": Tracked("Extra downtime actions", Kind.FILING),
    }

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["period", "character"], name="one_extension")
        ]

    def __str__(self) -> str:
        return "Extension"


class ActionDraft(models.Model):
    """What she has typed and not filed. Only its author reads it."""

    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    # Its `drafts.Place`, which has an address before anything is saved there.
    key = models.CharField(max_length=32)
    period = models.ForeignKey(Period, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # The action that it edits.
    filing = models.ForeignKey(Filing, models.PROTECT, null=True, related_name="+")
    # The form's fields as typed. Emptied, not deleted, so that a late save cannot bring it back.
    typed = models.JSONField(default=dict)
    live = models.BooleanField(default=True)
    version = models.PositiveIntegerField(default=0)
    # The page load that saved it last, whose own lost replies are no conflict.
    writer = models.CharField(max_length=40, blank=True)
    stroke = models.PositiveIntegerField(default=0)
    saved_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["author", "key"], name="one_action_draft")]

    def __str__(self) -> str:
        return "Draft"
