from django.db import models

from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked
from chronicle.models import Chronicle
from sheets.models import Character, Trait
from sheets.roster.naming import public_name


class Deed(models.TextChoices):
    ACKNOWLEDGED = "acknowledged"
    GRANTED = "granted"
    RECEIVED = "received", "Ceded to her"
    WON = "won", "Lost to her"
    RESTORED = "restored"
    INVESTED = "invested", "Came with office"
    STRIPPED = "stripped"
    CEDED = "ceded"
    FORFEITED = "forfeited", "Lost to another"
    PAID = "paid", "Paid for a power"
    DIVESTED = "divested", "Went with office"
    LENT = "lent"
    RECALLED = "recalled"
    SPENT = "spent", "Temporary spent"
    GIVEN = "given", "Temporary given"
    TAKEN = "taken", "Temporary stripped"
    REFRESHED = "refreshed", "Temporary refreshed"


GAINS = (Deed.ACKNOWLEDGED, Deed.GRANTED, Deed.RECEIVED, Deed.WON, Deed.RESTORED, Deed.INVESTED)
LOSSES = (Deed.STRIPPED, Deed.CEDED, Deed.FORFEITED, Deed.PAID, Deed.DIVESTED)


class Hold(models.TextChoices):
    HELD = "held"
    STRIPPED = "stripped"
    CEDED = "ceded"
    FORFEITED = "forfeited", "Lost to another"
    PAID = "paid", "Paid for a power"
    DIVESTED = "divested", "Gone with the office"


class Honour(Journaled):
    """One trait or dot of permanent Status. Its acts say how it came and how it went."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # The rating that it is part of. A title has none.
    trait = models.ForeignKey(Trait, models.PROTECT, null=True, related_name="+")
    name = models.CharField(max_length=60)
    # Empty for the court's sect.
    clan = models.CharField(max_length=40, blank=True)
    office = models.CharField(max_length=80, blank=True)
    acknowledges = models.BooleanField(default=False)
    state = models.CharField(max_length=10, choices=Hold, blank=True, default=Hold.HELD)
    # Whether it counted when she last lost it, so that no dot is paid for twice.
    was_paid = models.BooleanField(default=False)

    subject = "honour"
    lead, blank = "state", ""
    fixed = ("character_id", "trait_id", "name", "clan", "office", "acknowledges")
    tracked = {
        "state": Tracked("Status", Kind.STATUS),
        "was_paid": Tracked("Counted when it was lost", Kind.STATUS, Audience.STAFF),
    }

    # Who is acting on it and by what right, for the line being written.
    told = ""

    def __str__(self) -> str:
        return f"{self.name} among the {self.clan}" if self.clan else self.name

    def describe(self, field: str) -> Tracked:
        if field == "state":
            return Tracked(f"{self}, {self.told}" if self.told else str(self), Kind.STATUS)
        return self.tracked[field]


class Story(Journaled):
    """The start of a session, which may also be the start of a story."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    title = models.CharField(max_length=80, blank=True)
    new_story = models.BooleanField()
    night = models.DateField()
    begun = models.BooleanField(default=True)

    subject = "story"
    lead, blank = "begun", False
    fixed = ("title", "new_story", "night")
    tracked = {"begun": Tracked("Begun", Kind.STATUS, Audience.EVERYONE)}

    class Meta:
        verbose_name_plural = "stories"

    def __str__(self) -> str:
        return self.title or ("A new story" if self.new_story else "A new session")

    def describe(self, field: str) -> Tracked:
        return Tracked(f"Begun: {self}", Kind.STATUS, Audience.EVERYONE)


class Act(Journaled):
    """One thing done to one character's Status. `reading.acts` adds the entry that made it."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # Nobody, when the storytellers acted on their own word.
    by = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    honour = models.ForeignKey(Honour, models.PROTECT, null=True, related_name="acts")
    session = models.ForeignKey(Story, models.PROTECT, null=True, related_name="+")
    deed = models.CharField(max_length=12, choices=Deed)
    name = models.CharField(max_length=60, blank=True)
    # The sect or the clan. Only staff, that clan and the holder may learn of a clan's acts.
    scope = models.CharField(max_length=40)
    in_clan = models.BooleanField(default=False)
    # In permanent Status: 1, -1 or 0.
    change = models.SmallIntegerField(default=0)
    temporary = models.SmallIntegerField(default=0)
    right = models.CharField(max_length=120)
    # Whether it counts toward the story's limit.
    limited = models.BooleanField(default=False)
    why = models.TextField(blank=True)
    at = models.DateTimeField()
    night = models.DateField()
    # False once its entry is reversed.
    stands = models.BooleanField(default=True)

    subject = "status_act"
    lead, blank = "stands", False
    fixed = (
        *("character_id", "by_id", "honour_id", "session_id", "deed", "name", "scope", "in_clan"),
        *("change", "temporary", "right", "limited", "why", "night"),
    )
    tracked = {"stands": Tracked("On record", Kind.STATUS, Audience.STAFF)}

    class Meta:
        indexes = [models.Index(fields=["chronicle", "at"], name="status_act_by_time")]

    def __str__(self) -> str:
        return f"{self.get_deed_display()}: {self.name}" if self.name else self.get_deed_display()

    def describe(self, field: str) -> Tracked:
        return Tracked(f"On record: {self}", Kind.STATUS, Audience.STAFF)


class Pool(Journaled):
    """How her temporary Status differs from her permanent since the last refresh."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.OneToOneField(Character, models.PROTECT, related_name="+")
    kept = models.BooleanField(default=True)
    spent = models.PositiveSmallIntegerField(default=0)
    given = models.PositiveSmallIntegerField(default=0)

    subject = "status_pool"
    lead, blank = "kept", False
    fixed = ("character_id",)
    tracked = {
        "kept": Tracked("Temporary Status is counted", Kind.STATUS, Audience.STAFF),
        "spent": Tracked("Temporary Status spent", Kind.STATUS, amount=True),
        "given": Tracked("Temporary Status given to her", Kind.STATUS, amount=True),
    }

    def __str__(self) -> str:
        return str(self.character)


class Lending(models.TextChoices):
    OUT = "out", "Lent"
    RECALLED = "recalled"
    SPENT = "spent"


class Loan(Journaled):
    """One Status lent. `character` is the borrower."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    lender = models.ForeignKey(Character, models.PROTECT, related_name="+")
    name = models.CharField(max_length=60)
    night = models.DateField()
    state = models.CharField(max_length=10, choices=Lending, blank=True, default=Lending.OUT)

    subject = "status_loan"
    lead, blank = "state", ""
    fixed = ("character_id", "lender_id", "name", "night")
    tracked = {"state": Tracked("Loan", Kind.STATUS)}

    def __str__(self) -> str:
        return f"{self.name}, from {public_name(self.lender)}"

    def describe(self, field: str) -> Tracked:
        return Tracked(str(self), Kind.STATUS)


class Stage(models.TextChoices):
    WAITING = "waiting"
    DONE = "done"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


class Petition(Journaled):
    """A player's use of a power, waiting for staff to confirm it."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    power = models.CharField(max_length=40)
    terms = models.JSONField()
    title = models.CharField(max_length=120)
    summary = models.CharField(max_length=300)
    reason = models.TextField(blank=True)
    asked_at = models.DateTimeField()
    stage = models.CharField(max_length=10, choices=Stage, blank=True, default=Stage.WAITING)
    answer = models.TextField(blank=True)

    subject = "petition"
    lead, blank = "stage", ""
    fixed = ("character_id", "power", "terms", "title", "summary", "reason")
    tracked = {"stage": Tracked("Request", Kind.STATUS), "answer": Tracked("Answer", Kind.STATUS)}

    def __str__(self) -> str:
        return self.summary

    def describe(self, field: str) -> Tracked:
        return Tracked(self.summary, Kind.STATUS) if field == "stage" else self.tracked[field]

    @property
    def is_waiting(self) -> bool:
        return self.stage == Stage.WAITING


class Pledge(Journaled):
    """Permanent Status promised toward stripping one from someone greater."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    target = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # The clan that pools against its elder, or empty for the Primogen against the Prince.
    clan = models.CharField(max_length=40, blank=True)
    amount = models.PositiveSmallIntegerField()
    why = models.TextField(blank=True)
    stage = models.CharField(max_length=10, choices=Stage, blank=True, default=Stage.WAITING)

    subject = "status_pledge"
    lead, blank = "stage", ""
    fixed = ("character_id", "target_id", "clan", "amount", "why")
    tracked = {"stage": Tracked("Pledge", Kind.STATUS)}

    def __str__(self) -> str:
        return f"A pledge of {self.amount} against {public_name(self.target)}"

    def describe(self, field: str) -> Tracked:
        return Tracked(str(self), Kind.STATUS)
