from django.db import models

from chronicle.journal.tracking import Journaled, Kind, Tracked
from chronicle.models import Chronicle
from downtime.town.models import Fief
from sheets.models import Character


class StandingOrder(Journaled):
    """What her player has changed. A character with no row follows the rulebook's orders."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.OneToOneField(Character, models.PROTECT, related_name="+")
    # False once the entry that first gave them is reversed.
    given = models.BooleanField(default=True)
    followed = models.BooleanField(default=True)
    level = models.PositiveSmallIntegerField()
    # With neither a fief nor the wilderness, ground is chosen for her each night.
    fief = models.ForeignKey(Fief, models.PROTECT, null=True, related_name="+")
    wilderness = models.BooleanField(default=False)
    roams = models.BooleanField(default=True)
    # For a predator type that declares one at each hunt. Blank takes whichever is easier.
    manner = models.CharField(max_length=1, blank=True)

    subject, lead, blank = "standing_order", "given", False
    fixed = ("character_id",)
    tracked = {
        "given": Tracked("Standing orders of her own", Kind.HUNT),
        "followed": Tracked("Standing orders followed", Kind.HUNT),
        "level": Tracked("Standing orders: blood level", Kind.HUNT),
        "fief_id": Tracked("Standing orders: fief", Kind.HUNT),
        "wilderness": Tracked("Standing orders: the wilderness", Kind.HUNT),
        "roams": Tracked("Standing orders: roams when nearly dry", Kind.HUNT),
        "manner": Tracked("Standing orders: manner", Kind.HUNT),
    }

    def __str__(self) -> str:
        return "her standing orders"
