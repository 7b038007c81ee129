from dataclasses import replace
from typing import ClassVar, Self

from django.db import models

from chronicle.journal.tracking import Audience, Journaled, Kind, Standing, Tracked
from chronicle.models import Chronicle
from chronicle.refusal import Refusal
from downtime.holdings.rules import Tier
from sheets.models import Character

PERMANENT = "Laying out a town cannot be reversed. Turn holdings off in Settings to hide it."
ADDED = "Adding to the town cannot be reversed. Retire it in the town editor instead."


def _card(label: str, *, cents: bool = False) -> Tracked:
    return Tracked(label, Kind.TOWN, Audience.EVERYONE, cents=cents)


WITH_ITS_IMPORT = _card("Withdrawn with its import")


class Town(Journaled):
    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    name = models.CharField(max_length=80)
    blurb = models.TextField(blank=True)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    scenery = models.JSONField(default=list)
    # The digest of the `Picture` under the pins. The map then takes the picture's shape, and
    # `drawn_height` remembers its own.
    picture = models.CharField(max_length=16, blank=True, default="")
    drawn_height = models.PositiveSmallIntegerField(null=True)
    # Whether borders are traced from the pins even where there are hand-drawn ones.
    traced = models.BooleanField(default=False)
    # The import that laid it out was undone. Only the journal still knows of it.
    withdrawn = models.BooleanField(default=False, db_default=False)

    objects = Standing["Town"]()

    subject, lead, permanent = "town", "name", PERMANENT
    adopted = ("blurb", "height")
    tracked = {
        "name": _card("Town"),
        "blurb": _card("Description"),
        "height": _card("Height of the map"),
        "drawn_height": _card("Height of the drawn map"),
        "picture": _card("Map image"),
        "traced": _card("Borders follow the pins"),
        "withdrawn": WITH_ITS_IMPORT,
    }

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["chronicle"], condition=models.Q(withdrawn=False), name="one_town"
            )
        ]

    def __str__(self) -> str:
        return self.name


class Picture(models.Model):
    """An uploaded map, as WebP. A replaced one is kept, so that the change can be reversed."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    digest = models.CharField(max_length=16)
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["chronicle", "digest"], name="one_picture")]

    def __str__(self) -> str:
        return self.digest


class Quarter(Journaled):
    """A district, a fief or a site. Retired, it leaves the town but stays in the record.

    Whatever lies within retired ground is retired too, and nobody holds any of it.
    """

    retired = models.BooleanField(default=False)
    # The import that added it was undone. It is retired too, for queries that reach it by a join.
    withdrawn = models.BooleanField(default=False, db_default=False)

    objects: ClassVar[Standing[Self]] = Standing()

    class Meta:
        abstract = True

    @classmethod
    def standing(cls, chronicle_id: int) -> models.QuerySet[Self]:
        """What is in the town tonight. `rows_of` includes the retired."""
        return cls.rows_of(chronicle_id).filter(retired=False)

    def naming(self, field: str) -> Tracked:
        """A line's label, saying whose field it is."""
        tracked = self.tracked[field]
        return replace(tracked, label=f"{self}: {tracked.label}")

    def refuse_if_retired(self) -> None:
        if self.retired:
            raise Refusal(f"{self} is no longer part of the town. Choose other ground.")


class District(Quarter):
    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    name = models.CharField(max_length=80)
    blurb = models.TextField(blank=True)
    # The border as the map shows it. `drawn` keeps a hand-drawn one once tracing has begun.
    outline = models.JSONField(default=list)
    drawn = models.JSONField(null=True)
    x = models.SmallIntegerField()
    y = models.SmallIntegerField()

    subject, lead, permanent = "district", "name", ADDED
    adopted = ("blurb", "x", "y")
    tracked = {
        "name": _card("District"),
        "blurb": _card("Description"),
        "x": _card("Label, across"),
        "y": _card("Label, down"),
        "retired": _card("Retired"),
        "withdrawn": WITH_ITS_IMPORT,
    }

    def __str__(self) -> str:
        return self.name


class Ground(Quarter):
    """A site or a fief: it pays each night, and one character can hold it."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    name = models.CharField(max_length=80)
    nightly = models.PositiveIntegerField()
    holder = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")

    lead, permanent = "name", ADDED

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def concerns(self) -> int | None:
        return self.holder_id

    def describe(self, field: str) -> Tracked:
        tracked = self.tracked[field]
        if field == "holder_id":
            return Tracked(f"{tracked.label} {self.name}", tracked.kind)
        return tracked


class Fief(Ground):
    district = models.ForeignKey(District, models.PROTECT, related_name="fiefs")
    hunting_difficulty = models.PositiveSmallIntegerField()
    # A Siren wants a crowded room.
    crowds = models.BooleanField(default=True)
    benefit = models.TextField(blank=True)
    outline = models.JSONField(default=list)
    drawn = models.JSONField(null=True)
    # Where it lies while it has no sites to say so.
    x = models.SmallIntegerField(null=True)
    y = models.SmallIntegerField(null=True)

    subject = "fief"
    adopted = ("benefit",)
    tracked = {
        "name": _card("Fief"),
        "district_id": _card("District"),
        "nightly": _card("Nightly figure", cents=True),
        "hunting_difficulty": _card("Hunting difficulty"),
        "benefit": _card("Standing benefit"),
        "x": _card("Marker, across"),
        "y": _card("Marker, down"),
        "crowds": _card("Has crowds"),
        "retired": _card("Retired"),
        "withdrawn": WITH_ITS_IMPORT,
        "holder_id": Tracked("Holder of", Kind.HOLDING),
    }


class Site(Ground):
    """Its holder is the one name who holds it Uncontested."""

    fief = models.ForeignKey(Fief, models.PROTECT, related_name="sites")
    x = models.SmallIntegerField()
    y = models.SmallIntegerField()
    keeper = models.CharField(max_length=200)
    line = models.TextField(blank=True)
    renown = models.PositiveSmallIntegerField()
    security = models.PositiveSmallIntegerField()
    attribute = models.CharField(max_length=60)
    ability = models.CharField(max_length=60)
    edges = models.JSONField(default=list)
    regular = models.TextField(blank=True)
    fixture = models.TextField(blank=True)
    uncontested = models.TextField(blank=True)
    # What the card does to a hunt in its fief, for anyone who holds `hunting_tier` or better.
    hunting = models.SmallIntegerField(default=0)
    hunting_tier = models.PositiveSmallIntegerField(
        choices=[(tier.value, tier.label) for tier in Tier if tier], default=Tier.FIXTURE.value
    )
    # A plot secret: for storytellers and narrators.
    note = models.TextField(blank=True)

    subject = "site"
    adopted = ("x", "y", "keeper", "line", "regular", "fixture", "uncontested", "note")
    tracked = {
        "name": _card("Site"),
        "fief_id": _card("Fief"),
        "nightly": _card("Nightly figure", cents=True),
        "renown": _card("Renown"),
        "security": _card("Security"),
        "attribute": _card("Attribute"),
        "ability": _card("Ability"),
        "edges": _card("Edges"),
        "x": _card("Pin, across"),
        "y": _card("Pin, down"),
        "keeper": _card("Keeper"),
        "line": _card("Description"),
        "regular": _card("For a Regular"),
        "fixture": _card("For a Fixture"),
        "uncontested": _card("For the Uncontested"),
        "note": Tracked("Note for staff", Kind.TOWN, Audience.STORYTELLERS),
        "hunting": _card("Change to hunting difficulty"),
        "hunting_tier": _card("Tier that changes the hunt"),
        "retired": _card("Retired"),
        "withdrawn": WITH_ITS_IMPORT,
        "holder_id": Tracked("Uncontested at", Kind.HOLDING),
    }
