from django.db import models

from chronicle.figures import Part, load_parts, plain, priced
from chronicle.journal.tracking import Journaled, Kind, Tracked
from chronicle.models import Chronicle


class Stage(models.TextChoices):
    # Where a request ends up when the entry that made it is reversed.
    VOID = "", "Reversed"
    PENDING = "pending", "Waiting"
    APPROVED = "approved"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


class Request(Journaled):
    """Something that a player asks of the storytellers."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+", db_index=False)
    character = models.ForeignKey("sheets.Character", models.PROTECT, related_name="+")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.PENDING)
    asked_at = models.DateTimeField()
    note = models.TextField(blank=True)
    # Why it was declined, or closed by a reversal.
    answer = models.TextField(blank=True)

    lead, blank = "stage", ""

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["chronicle", "stage"], name="%(class)s_by_stage")]

    @property
    def is_pending(self) -> bool:
        return self.stage == Stage.PENDING

    def describe(self, field: str) -> Tracked:
        return Tracked(f"{self}: {self.tracked[field].label}", Kind.XP)


class Purchase(Request):
    """One step of one trait. `price` is held while it waits, and is what she paid once approved."""

    group = models.CharField(max_length=32)
    name = models.CharField(max_length=60)
    label = models.CharField(max_length=160)
    was = models.PositiveSmallIntegerField()
    rating = models.PositiveSmallIntegerField()
    price = models.PositiveIntegerField()
    # Asked for where there was no XP. It is never paid in the other coin.
    in_tokens = models.BooleanField(default=False)
    # Written on approval. The journal has its own copy, on the line that spends the XP.
    parts = models.JSONField(default=list)
    # Fixed, not tracked: a line would show the pupil her tutor's true name.
    tutor = models.ForeignKey("Character", models.PROTECT, null=True, related_name="+")
    tutor_agreed = models.BooleanField(default=False)

    subject = "purchase"
    fixed = ("character_id", "group", "name", "was", "rating", "tutor_id", "in_tokens")
    tracked = {
        "stage": Tracked("request", Kind.XP),
        "answer": Tracked("answer", Kind.XP),
        "price": Tracked("price", Kind.XP),
        "tutor_agreed": Tracked("tutor agreed", Kind.XP),
    }

    def __str__(self) -> str:
        return self.label

    def describe(self, field: str) -> Tracked:
        return Tracked(super().describe(field).label, Kind.KARMA if self.in_tokens else Kind.XP)

    @property
    def cost(self) -> str:
        return priced(self.price, in_tokens=self.in_tokens)

    @property
    def terms(self) -> tuple[Part, ...]:
        return load_parts(self.parts)


class Claim(Request):
    """XP that a player says she has earned."""

    amount = models.DecimalField(max_digits=5, decimal_places=2)
    category = models.TextField()
    earned_on = models.DateField()

    subject = "xp_claim"
    fixed = ("character_id", "amount", "category", "earned_on")
    tracked = {"stage": Tracked("claim", Kind.XP), "answer": Tracked("answer", Kind.XP)}

    def __str__(self) -> str:
        return f"{plain(self.amount)} XP for {self.category}"


class Insight(Journaled):
    """The level of a Discipline that she took by diablerie, which spares her a tutor."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+", db_index=False)
    character = models.ForeignKey("Character", models.PROTECT, related_name="+")
    discipline = models.CharField(max_length=60)
    level = models.PositiveSmallIntegerField()

    subject = "insight"
    lead, blank = "level", 0
    fixed = ("character_id", "discipline")
    tracked = {"level": Tracked("Learned by diablerie", Kind.TRAIT)}

    def __str__(self) -> str:
        return self.discipline

    def describe(self, field: str) -> Tracked:
        return Tracked(f"{self.discipline}, learned by diablerie", Kind.TRAIT)


class Step(models.IntegerChoices):
    CLEAR = 0, "No warning"
    WARNED = 1, "Warned"
    REQUIRED = 2, "Must be bought off"


class Reproof(Journaled):
    """How far staff have gone over a negative trait that is not being played."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+", db_index=False)
    trait = models.OneToOneField("Trait", models.PROTECT, related_name="reproof")
    character = models.ForeignKey("Character", models.PROTECT, related_name="+")
    step = models.PositiveSmallIntegerField(choices=Step)

    subject = "reproof"
    lead, blank = "step", 0
    fixed = ("character_id", "trait_id")
    tracked = {"step": Tracked("Not being played", Kind.TRAIT)}

    def __str__(self) -> str:
        return self.trait.name

    def describe(self, field: str) -> Tracked:
        return Tracked(f"{self}, not being played", Kind.TRAIT)
