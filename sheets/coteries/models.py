from django.db import models

from chronicle.journal.tracking import Audience, Journaled, Kind, Standing, Tracked
from chronicle.models import Chronicle


class Coterie(Journaled):
    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    name = models.CharField(max_length=80)
    withdrawn = models.BooleanField(default=False, db_default=False)

    objects = Standing["Coterie"]()

    subject = "coterie"
    lead = "name"
    permanent = "A coterie is never deleted. Rename it, or take its members out."
    tracked = {
        "name": Tracked("Coterie", Kind.SHEET, Audience.STAFF),
        "withdrawn": Tracked("Coterie withdrawn with its import", Kind.SHEET, Audience.STAFF),
    }

    def __str__(self) -> str:
        return self.name
