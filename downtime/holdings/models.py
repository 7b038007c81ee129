from django.db import models

from chronicle.journal.tracking import Journaled, Kind, Tracked
from chronicle.models import Chronicle
from downtime.holdings.rules import Tier
from sheets.models import Character


class Holding(Journaled):
    """Her open tier at a site. Uncontested is the site's `holder`, who is a Fixture beneath it."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+", db_index=False)
    site = models.ForeignKey("Site", models.PROTECT, related_name="holdings")
    tier = models.PositiveSmallIntegerField(
        choices=[(tier.value, tier.label) for tier in (Tier.NONE, Tier.REGULAR, Tier.FIXTURE)]
    )

    subject = "holding"
    lead, blank = "tier", 0
    fixed = ("character_id", "site_id")
    tracked = {"tier": Tracked("Tier", Kind.HOLDING)}

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "site"], name="one_holding")]

    def __str__(self) -> str:
        return self.site.name

    def describe(self, field: str) -> Tracked:
        return Tracked(f"Tier at {self.site}", Kind.HOLDING)
