from django.db import models

from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked
from chronicle.models import Chronicle
from sheets.diablerie.rules import UNDER_WAY, Progress, Step

STEPS = {
    Step.BLOOD.value: "Draining blood",
    Step.HEALTH.value: "Draining health",
    Step.SOUL.value: "Fighting for the soul",
    Step.PRIZE_TEST.value: "Testing for the prize",
    Step.PRIZE.value: "Naming the prize",
    Step.PRICE_TEST.value: "Testing for the price",
    Step.PRICE.value: "Naming the price",
    Step.DONE.value: "Complete",
    Step.STOPPED.value: "Stopped short",
}


def _for_staff(label: str) -> Tracked:
    # The procedure tells of the victim's sheet, which the attacker's player may not read.
    return Tracked(label, Kind.BEAST, Audience.STAFF)


class Diablerie(Journaled):
    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey("Character", models.PROTECT, related_name="+")
    victim = models.ForeignKey("Character", models.PROTECT, related_name="+")
    night = models.DateField()
    step = models.CharField(max_length=12, choices=STEPS, blank=True)
    turn = models.PositiveIntegerField(default=0)
    attacker_lost = models.PositiveSmallIntegerField(default=0)
    victim_lost = models.PositiveSmallIntegerField(default=0)
    successes = models.PositiveSmallIntegerField(default=0)
    result = models.CharField(max_length=4, blank=True)

    subject = "diablerie"
    lead, blank = "step", ""
    fixed = ("character_id", "victim_id", "night")
    tracked = {
        "step": _for_staff("Diablerie"),
        "turn": _for_staff("Moves made"),
        "attacker_lost": _for_staff("Traits the attacker has lost"),
        "victim_lost": _for_staff("Traits the victim has lost"),
        "successes": _for_staff("Successes so far"),
        "result": _for_staff("Simple test"),
    }

    def __str__(self) -> str:
        return "the diablerie"

    @property
    def under_way(self) -> bool:
        return self.step in UNDER_WAY

    @property
    def progress(self) -> Progress:
        lost = self.attacker_lost, self.victim_lost
        return Progress(Step(self.step), *lost, self.successes, self.result)


class Moment(Journaled):
    """One move of a diablerie, in words."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    diablerie = models.ForeignKey(Diablerie, models.PROTECT, related_name="moments")
    text = models.TextField(blank=True)

    subject = "diablerie_moment"
    lead, blank = "text", ""
    fixed = ("diablerie_id",)
    tracked = {"text": _for_staff("What happened")}

    def __str__(self) -> str:
        return "the diablerie"
