from django.db import models

from chronicle.dice.models import Rolled
from chronicle.figures import Part, load_parts
from chronicle.journal.tracking import Journaled, Kind, Tracked
from chronicle.models import Chronicle
from downtime.hunting.rules import HOLDS_ONLY, Way
from sheets.models import Character


class Hunt(Rolled):
    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # Without a fief it was in the wilderness. `ground` is the name that it had that night.
    fief = models.ForeignKey("Fief", models.PROTECT, null=True, related_name="+")
    ground = models.CharField(max_length=80)
    night = models.DateField()
    manner = models.CharField(max_length=1)
    prey = models.CharField(max_length=10)
    own_manner = models.BooleanField(default=True)
    dice = models.JSONField(default=list)
    difficulty = models.JSONField(default=list)
    faces = models.JSONField(default=list)
    successes = models.PositiveSmallIntegerField(default=0)
    # Blood paid for Disciplines, blood kept, and how that was counted.
    cost = models.PositiveSmallIntegerField(default=0)
    take = models.PositiveSmallIntegerField(default=0)
    working = models.JSONField(default=list)
    willpower = models.PositiveSmallIntegerField(default=0)
    remarks = models.JSONField(default=list)
    poaching = models.BooleanField(default=False)
    by_order = models.BooleanField(default=False)
    outcome = models.CharField(max_length=20, blank=True)
    # A complication is open until staff say what came of it.
    complication = models.BooleanField(default=False)
    word = models.TextField(blank=True)

    subject = "hunt"
    fixed = (
        *("character_id", "fief_id", "ground", "night", "manner", "prey", "own_manner"),
        *("dice", "difficulty", "faces", "successes", "cost", "take", "working", "willpower"),
        *("remarks", "poaching", "by_order", "complication"),
    )
    tracked = {
        "outcome": Tracked("Hunt", Kind.HUNT),
        "word": Tracked("What came of the botch", Kind.HUNT),
    }

    class Meta:
        indexes = [
            models.Index(fields=["chronicle", "night"], name="hunt_by_night"),
            # For the log and its two filters, which go by id.
            models.Index(fields=["chronicle", "id"], name="hunt_by_id"),
            models.Index(
                fields=["chronicle", "id"], name="hunt_poached", condition=models.Q(poaching=True)
            ),
            models.Index(
                fields=["chronicle", "id"],
                name="hunt_with_staff",
                condition=models.Q(complication=True, word=""),
            ),
        ]

    def __str__(self) -> str:
        return self.ground

    def describe(self, field: str) -> Tracked:
        if field != "outcome":
            return self.tracked[field]
        return Tracked(f"{self.ground}, hunted {self.way.label.lower()}: {self.fell}", Kind.HUNT)

    @property
    def way(self) -> Way:
        return Way(self.manner, self.prey, self.own_manner)

    @property
    def take_parts(self) -> tuple[Part, ...]:
        return load_parts(self.working)

    @property
    def spilt(self) -> int:
        """The blood that she had no room for."""
        return -sum(part.amount for part in self.take_parts if part.label.startswith(HOLDS_ONLY))


class HerdTake(Journaled):
    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    night = models.DateField()
    # 0 once it has been reversed.
    blood = models.PositiveSmallIntegerField()
    by_order = models.BooleanField(default=False)

    subject = "herd_take"
    lead, blank = "blood", 0
    fixed = ("character_id", "night", "by_order")
    tracked = {"blood": Tracked("Taken from her Herd", Kind.HUNT)}

    class Meta:
        indexes = [models.Index(fields=["chronicle", "night"], name="herd_take_by_night")]

    def __str__(self) -> str:
        return "her Herd"


class ExtraHunt(Journaled):
    """Another hunt, granted by staff. It lapses with the week."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    night = models.DateField()
    stands = models.BooleanField(default=True)

    subject = "extra_hunt"
    lead, blank = "stands", False
    fixed = ("character_id", "night")
    tracked = {"stands": Tracked("Another hunt this week", Kind.HUNT)}

    def __str__(self) -> str:
        return "Another hunt"


class Supply(Journaled):
    """A Bagger's supply or an Osiris's flock. Without a row it is not interrupted."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.OneToOneField(Character, models.PROTECT, related_name="+")
    interrupted = models.BooleanField(default=False)

    subject = "supply"
    lead, blank = "interrupted", False
    fixed = ("character_id",)
    tracked = {"interrupted": Tracked("Supply or flock interrupted", Kind.HUNT)}

    def __str__(self) -> str:
        return "her supply or flock"
