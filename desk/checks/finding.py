from typing import NamedTuple

from django.db import models


class Concern(models.TextChoices):
    """The label names one, and `HEADINGS` names them all."""

    OVERRIDE = "override", "Override"
    OWN = "own", "Own character"
    REVERSAL = "reversal", "Reversal"
    DUPLICATE = "duplicate", "Duplicate"
    CAP = "cap", "Over the cap"
    ABSENT = "absent", "No check-in"
    PRICE = "price", "Off the rulebook"
    SEAT = "seat", "Overfilled"


HEADINGS = {
    Concern.OVERRIDE: "Overrides",
    Concern.OWN: "Own characters",
    Concern.REVERSAL: "Reversals",
    Concern.DUPLICATE: "Duplicate awards",
    Concern.CAP: "Over the cap",
    Concern.ABSENT: "No check-in",
    Concern.PRICE: "Prices",
    Concern.SEAT: "Overfilled seats",
}


class Finding(NamedTuple):
    concern: Concern
    entry_id: int
    # None where it is true of the whole entry.
    character_id: int | None
    why: str
    # The entry to hold beside it: the one that it repeats or reverses.
    beside: int | None = None
