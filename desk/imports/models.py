from django.db import models

from chronicle import clock
from chronicle.models import Chronicle, Entry, Member
from sheets.models import Character


class ImportStage(models.TextChoices):
    READING = "reading", "Being read"
    ASKING = "asking", "Has questions"
    PREVIEWED = "previewed", "Not yet confirmed"
    TAKING = "taking", "Being imported"
    DONE = "done", "Imported"
    FAILED = "failed", "Not imported"
    UNDONE = "undone", "Undone"


BUSY = (ImportStage.READING, ImportStage.TAKING)
KEPT = (ImportStage.DONE, ImportStage.UNDONE)


class Import(models.Model):
    """One file, from its upload to its report."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    # Nobody, for the command line.
    member = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField()
    filename = models.CharField(max_length=120)
    # Dropped once it has been taken in.
    data = models.BinaryField(null=True)
    stage = models.CharField(max_length=10, choices=ImportStage, default=ImportStage.READING)
    attempts = models.PositiveSmallIntegerField(default=0)
    heard_at = models.DateTimeField(null=True)

    questions = models.JSONField(default=list)
    answers = models.JSONField(default=dict)
    # The keys of the findings where she chose the file's side.
    ticked = models.JSONField(default=list)

    what = models.CharField(max_length=200, blank=True)
    findings = models.JSONField(default=list)
    # Why it failed, or why there are questions.
    message = models.TextField(blank=True)

    # What an undo needs: the entry, the rows outside the journal, and whom characters awaited.
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    made = models.JSONField(default=list)
    awaited = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.filename

    @property
    def is_busy(self) -> bool:
        return self.stage in BUSY


class Fingerprint(models.Model):
    """Something that a standing import has met, so that the next one passes over it."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="+")
    mark = models.CharField(max_length=32)

    def __str__(self) -> str:
        return self.mark


class Baseline(models.Model):
    """What files have said of a character. The latest tells later play from a file's changes."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    said = models.JSONField()

    def __str__(self) -> str:
        return f"baseline {self.pk}"


class Passage(models.Model):
    """Text from her old sheet that her player may read. The latest of a title is shown."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    title = models.CharField(max_length=80)
    text = models.TextField()

    def __str__(self) -> str:
        return self.title


class Claimant(models.Model):
    """A player whom a file named, with the link by which she claims her characters."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    # Emptied when she claims, so that it does not outlive her account. Files then match `mark`.
    name = models.CharField(max_length=80, blank=True)
    mark = models.CharField(max_length=32)
    token = models.CharField(max_length=64, unique=True)
    issued_at = models.DateTimeField()
    expires_at = models.DateTimeField()
    revoked = models.BooleanField(default=False)
    member = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    # Not stored: `claims.vetted` works it out.
    exposed = False

    def __str__(self) -> str:
        return self.name

    @property
    def lapse(self) -> str:
        """Why the link no longer works, if it does not."""
        if self.member_id:
            return "has been used"
        if self.revoked:
            return "was withdrawn"
        if self.exposed:
            return "lapsed when a storyteller stepped down"
        return "has expired" if self.expires_at <= clock.now() else ""
