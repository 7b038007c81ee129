from dataclasses import fields, replace

from django.db import models

from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked
from chronicle.models import Chronicle
from salon.boons.rules import Side, Stage, Standing
from sheets.models import Character

STAGES = {
    Stage.PROPOSED.value: "Unconfirmed",
    Stage.OWED.value: "Owed",
    Stage.CALLED.value: "Called in",
    Stage.BROKEN.value: "Broken",
    Stage.REPAID.value: "Repaid",
    Stage.FORGIVEN.value: "Forgiven",
    Stage.VOID.value: "Void",
    Stage.DECLINED.value: "Declined",
    Stage.WITHDRAWN.value: "Withdrawn",
}
SIDES = {side.value: f"The {side}" for side in Side}
# The few that may wait on someone. Ask in these words, or SQLite will not use their index.
ASTIR = (
    models.Q(stage=Stage.PROPOSED.value)
    | models.Q(stage=Stage.CALLED.value)
    | models.Q(stage=Stage.BROKEN.value)
    | models.Q(claimed=True)
    | models.Q(disputed_by__gt="")
)


class Boon(Journaled):
    """A debt between two characters. Its own lines are filed under the debtor."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    debtor = models.ForeignKey(Character, models.PROTECT, related_name="+")
    creditor = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # A key of the rulebook's `boons.ranks`.
    rank = models.CharField(max_length=80)
    terms = models.TextField(blank=True)
    since = models.DateField()

    # These are the fields of `rules.Standing`.
    stage = models.CharField(max_length=10, choices=STAGES)
    registered = models.BooleanField(default=True)
    awaits = models.CharField(max_length=8, choices=SIDES, blank=True)
    disputed_by = models.CharField(max_length=8, choices=SIDES, blank=True)
    claimed = models.BooleanField(default=False)
    ruled = models.BooleanField(default=False)
    punished = models.BooleanField(default=False)

    subject = "boon"
    lead, blank = "stage", ""
    fixed = ("debtor_id", "since")
    tracked = {
        field: Tracked(label, Kind.BOON, Audience.STAFF)
        for field, label in {
            "stage": "",
            "creditor_id": "owed to",
            "rank": "rank",
            "terms": "what it is for",
            "registered": "on the register",
            "awaits": "to be confirmed by",
            "disputed_by": "disputed by",
            "claimed": "said to be repaid",
            "ruled": "ruled on",
            "punished": "punished",
        }.items()
    }
    # Who may read the line that is about to be written. It is not stored on the boon.
    readers = Audience.STAFF

    class Meta:
        indexes = [models.Index(fields=["chronicle", "id"], name="boon_astir", condition=ASTIR)]

    def __str__(self) -> str:
        return f"{self.rank} boon"

    def concerns(self) -> int:
        return self.debtor_id

    def describe(self, field: str) -> Tracked:
        tracked, what = self.tracked[field], f"The {self} that she owes (no. {self.pk})"
        if field == "stage":
            return replace(tracked, label=what, audience=self.readers)
        return replace(tracked, label=f"{what}: {tracked.label}")

    @property
    def standing(self) -> Standing:
        return Standing(**{field.name: getattr(self, field.name) for field in fields(Standing)})

    def party(self, side: str) -> Character:
        return self.debtor if side == Side.DEBTOR else self.creditor


class BoonStep(Journaled):
    """One event in a boon's history. Its line is filed under whoever held the boon then."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    boon = models.ForeignKey(Boon, models.PROTECT, related_name="steps")
    move = models.CharField(max_length=10)
    # Without a character, it was done by the storytellers or by the night.
    by = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    holder = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # The new creditor, if the boon changed hands.
    to = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    # The stage that a ruling or an amendment put it at.
    outcome = models.CharField(max_length=10, choices=STAGES, blank=True)
    words = models.TextField(blank=True)
    night = models.DateField()
    stands = models.BooleanField(default=True)

    subject = "boon_step"
    lead, blank = "stands", False
    fixed = ("boon_id", "move", "by_id", "holder_id", "to_id", "outcome", "words", "night")
    tracked = {"stands": Tracked("A step in a boon's history", Kind.BOON, Audience.STAFF)}
    # How the line that is about to be written reads. It is not stored on the step.
    line = tracked["stands"]

    def __str__(self) -> str:
        return f"boon no. {self.boon_id}"

    def concerns(self) -> int:
        return self.holder_id

    def describe(self, field: str) -> Tracked:
        return self.line
