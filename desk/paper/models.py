from django.db import models

from chronicle import clock
from chronicle.figures import listed
from chronicle.models import Chronicle, Member, User
from sheets.items.models import Item
from sheets.models import Character


class Size(models.TextChoices):
    A4 = "a4", "A4"
    LETTER = "letter", "Letter"


class Matter(models.TextChoices):
    SIGN_IN = "sign_in", "Sign-in list"
    PRECEDENCE = "precedence", "Order of precedence"
    SHEETS = "sheets", "Character sheets"
    NEWS = "news", "Rumours and downtime answers"
    CARDS = "cards", "Item cards"
    BLANK = "blank", "A blank sheet"


# These are printed for each character chosen. The rest are printed once.
PERSONAL = (Matter.SHEETS, Matter.NEWS, Matter.CARDS)
IN_A_TITLE = {
    Matter.SIGN_IN: ["sign-in list"],
    Matter.PRECEDENCE: ["precedence"],
    Matter.SHEETS: ["sheets"],
    Matter.NEWS: ["rumours", "answers"],
    Matter.CARDS: ["item cards"],
    Matter.BLANK: ["a blank sheet"],
}


class Printer(models.Model):
    """What she chose last time. Her printer is the same in every chronicle."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    size = models.CharField(max_length=8, choices=Size, default=Size.A4)
    both_sides = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.get_size_display()


class JobStage(models.TextChoices):
    WAITING = "waiting"
    READY = "ready"
    FAILED = "failed"


class PrintJob(models.Model):
    """A request for one PDF, kept until a worker has made it, and then the PDF for a while."""

    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    asked_at = models.DateTimeField()
    matters = models.JSONField(default=list)
    characters = models.JSONField(default=list)
    game = models.ForeignKey("Game", models.PROTECT, null=True, related_name="+")
    # All her rumours and answers, and not only the latest.
    whole_past = models.BooleanField(default=False)
    size = models.CharField(max_length=8, choices=Size)
    both_sides = models.BooleanField()
    # Where its QR codes lead. A worker has no request to learn that from.
    origin = models.CharField(max_length=300)

    stage = models.CharField(max_length=8, choices=JobStage, default=JobStage.WAITING)
    # Only the worker that made the latest attempt may write here.
    attempts = models.PositiveSmallIntegerField(default=0)
    heard_at = models.DateTimeField(null=True)
    done = models.PositiveIntegerField(default=0)
    steps = models.PositiveIntegerField(default=0)
    failure = models.TextField(blank=True)

    # In the database, since a worker need not share a disk with the server.
    pdf = models.BinaryField(null=True)
    pages = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(null=True)
    # The fields of a `Contents`: what she must still be able to read in order to download it.
    contents = models.JSONField(default=dict)
    # The fields of each `scripts.Gap`.
    gaps = models.JSONField(default=list)

    def __str__(self) -> str:
        return listed([word for each in self.matters for word in IN_A_TITLE[each]]).capitalize()

    @property
    def expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= clock.now()


class Imprint(models.Model):
    """What one printed sheet or card said, under the code that it carries."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    code = models.CharField(max_length=16, unique=True)
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # Without one it is her sheet.
    item = models.ForeignKey(Item, models.PROTECT, null=True, related_name="+")
    player = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    printed_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    printed_at = models.DateTimeField()
    # Pairs of label and value. A change to a fact dates the paper; figures move in play.
    facts = models.JSONField(default=list)
    figures = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"{self.code[:5]}-{self.code[5:]}"
