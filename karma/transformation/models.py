from django.db import models

from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked
from chronicle.models import Chronicle
from karma.transformation.rules import Progress
from sheets.models import Character


class Course(models.TextChoices):
    UNDER_WAY = "under_way", "Under way"
    COMPLETE = "complete"
    ABANDONED = "abandoned"


class Source(models.TextChoices):
    ELDER = "elder", "An elder consumed"
    ARTIFACT = "artifact", "An artifact consumed"
    TOME = "tome", "A tome"
    PLACE = "place", "A place of power"


def _secret(label: str) -> Tracked:
    return Tracked(label, Kind.TRAIT, Audience.STAFF)


class Transformation(Journaled):
    """The storytellers' plan. Her player's history holds only what it puts on the sheet."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # Empty once its beginning has been reversed.
    course = models.CharField(max_length=10, choices=Course, blank=True)
    type_name = models.CharField(max_length=40)
    passion = models.CharField(max_length=60)
    # These four list parts, as `rules` names them. The type's Disciplines are kept as they were
    # planned, so that a house rule does not change a story half told.
    planned = models.JSONField(default=list)
    revealed = models.JSONField(default=list)
    doubled = models.JSONField(default=list)
    chosen = models.JSONField(default=list)
    # Whether her player has learnt the type, and so may know that this row exists.
    known = models.BooleanField(default=False)
    choosing = models.BooleanField(default=False)

    subject = "transformation"
    lead, blank = "course", ""
    fixed = ("character_id",)
    tracked = {
        "course": _secret("Transformation"),
        "type_name": _secret("To become"),
        "passion": _secret("Master Passion to come"),
        "planned": _secret("Disciplines to come"),
        "revealed": _secret("Revealed to her"),
        "doubled": _secret("Disciplines that she already had"),
        "chosen": _secret("Disciplines of her own choice"),
        "known": _secret("She knows her type"),
        "choosing": _secret("She has Disciplines to choose"),
    }

    def __str__(self) -> str:
        return "her transformation"

    @property
    def under_way(self) -> bool:
        return self.course == Course.UNDER_WAY

    @property
    def progress(self) -> Progress:
        lists = (self.planned, self.revealed, self.doubled, self.chosen)
        return Progress(self.type_name, self.passion, *map(tuple, lists))


class Reward(Journaled):
    """A source of power that the story handed over."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    # Empty once it has been reversed.
    name = models.CharField(max_length=80, blank=True)
    source = models.CharField(max_length=10, choices=Source)
    story = models.TextField()
    night = models.DateField()

    subject = "reward"
    lead, blank = "name", ""
    fixed = ("source", "story", "night")
    tracked = {"name": _secret("Story reward")}

    def __str__(self) -> str:
        return self.name or "a reversed reward"


class Share(Journaled):
    """What one character took from a reward."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    reward = models.ForeignKey(Reward, models.PROTECT, related_name="shares")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    taken = models.BooleanField(default=True)
    potency = models.PositiveSmallIntegerField(default=0)
    elder = models.JSONField(default=list)
    respect = models.BooleanField(default=False)
    notoriety = models.BooleanField(default=False)

    subject = "reward_share"
    lead, blank = "taken", False
    fixed = ("reward_id", "character_id", "potency", "elder", "respect", "notoriety")
    tracked = {"taken": Tracked("A share", Kind.TRAIT)}

    def __str__(self) -> str:
        return "her share"

    def describe(self, field: str) -> Tracked:
        return Tracked(f"A share of {self.reward}", Kind.TRAIT)
