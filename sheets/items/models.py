from dataclasses import replace

from django.db import models

from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked
from chronicle.models import Chronicle
from sheets.characters.models import Character


class Shelf(models.TextChoices):
    MELEE = "melee", "Hand weapons"
    RANGED = "ranged", "Guns and bows"
    ARMOUR = "armour", "Armour"
    TOOLS = "tools", "Kits and workspaces"
    RESTRAINTS = "restraints", "Restraints"
    FIRE = "fire", "Fire"
    SUNDRIES = "sundries", "Sundries"
    EXOTICA = "exotica", "Exotica and ordnance"


class Legality(models.TextChoices):
    LEGAL = "legal"
    LICENSED = "licensed"
    RESTRICTED = "restricted"
    ILLEGAL = "illegal"


class Sort(models.TextChoices):
    THING = "thing", "An ordinary thing"
    KIT = "kit", "A kit"
    WORKSPACE = "workspace", "A workspace"
    TRUE_NAME = "true_name", "A true name"
    CONFIRMATION = "confirmation", "A storyteller's written confirmation of a true name"


NAMES = (Sort.TRUE_NAME, Sort.CONFIRMATION)
TOOLS = (Sort.KIT, Sort.WORKSPACE)


class Harm(models.TextChoices):
    BASHING = "bashing"
    LETHAL = "lethal"
    BULLET = "bullet", "Bullets"
    AGGRAVATED = "aggravated"


class Conceal(models.TextChoices):
    POCKET = "pocket"
    JACKET = "jacket"
    TRENCH = "trench", "Trench coat"
    NONE = "none", "Cannot be hidden"


class Listing(models.TextChoices):
    LISTED = "listed"
    WITHDRAWN = "withdrawn"


class Answer(models.TextChoices):
    WAITING = "waiting"
    AGREED = "agreed"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"


TERMS = {
    "name": "Name",
    "shelf": "Shelf",
    "text": "Description",
    "price": "Price",
    "legality": "Legality",
    "access": "Access",
    "spheres": "Fitting spheres",
    "heavy": "HEAVY",
    "exotica": "Exotica",
    "sort": "It is",
    "work": "Its work",
}
FIGURES = {
    "damage": "Damage",
    "adds_strength": "Adds Strength",
    "harm": "Kind of damage",
    "yards": "Range in yards",
    "rate": "Rate",
    "clip": "Clip",
    "chambered": "One more in the chamber",
    "automatic": "Automatic",
    "conceal": "Concealment",
    "armour": "Armour rating",
    "penalty": "Dexterity penalty",
    "break_difficulty": "Difficulty to break",
    "break_successes": "Successes to break",
    "fire": "Shows fire",
}


class Ware(Journaled):
    """An entry in the chronicle's catalogue."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    listing = models.CharField(max_length=10, choices=Listing, default=Listing.LISTED.value)
    # Its name in the standard list, which outlasts any renaming.
    origin = models.CharField(max_length=80, blank=True)
    name = models.CharField(max_length=80)
    shelf = models.CharField(max_length=12, choices=Shelf, default=Shelf.SUNDRIES.value)
    text = models.TextField(blank=True)
    price = models.PositiveBigIntegerField()
    legality = models.CharField(max_length=12, choices=Legality, default=Legality.LEGAL.value)
    access = models.PositiveSmallIntegerField(default=0)
    # With none named, any sphere of Influence may be argued for.
    spheres = models.JSONField(default=list)
    heavy = models.BooleanField(default=False)
    exotica = models.BooleanField(default=False)
    sort = models.CharField(max_length=12, choices=Sort, default=Sort.THING.value)
    work = models.CharField(max_length=60, blank=True)

    damage = models.PositiveSmallIntegerField(null=True)
    adds_strength = models.BooleanField(default=False)
    harm = models.CharField(max_length=10, choices=Harm, blank=True)
    yards = models.PositiveSmallIntegerField(null=True)
    rate = models.PositiveSmallIntegerField(null=True)
    clip = models.PositiveSmallIntegerField(null=True)
    chambered = models.BooleanField(default=False)
    automatic = models.BooleanField(default=False)
    conceal = models.CharField(max_length=10, choices=Conceal, blank=True)
    armour = models.PositiveSmallIntegerField(null=True)
    penalty = models.PositiveSmallIntegerField(null=True)
    break_difficulty = models.PositiveSmallIntegerField(null=True)
    break_successes = models.PositiveSmallIntegerField(null=True)
    fire = models.BooleanField(default=False)

    subject = "ware"
    lead, blank = "listing", ""
    fixed = ("origin",)
    tracked = {
        field: Tracked(label, Kind.ITEM, Audience.STAFF, cents=field == "price")
        for field, label in {"listing": "In the catalogue", **TERMS, **FIGURES}.items()
    }

    class Meta:
        verbose_name = "catalogue entry"
        verbose_name_plural = "catalogue entries"

    def __str__(self) -> str:
        return self.name

    def describe(self, field: str) -> Tracked:
        tracked = self.tracked[field]
        return replace(tracked, label=f"{tracked.label} ({self.name})")


class Item(Journaled):
    """A card in one pair of hands.

    Passing it on empties this row and makes another, so that no line which one player reads
    points at another's character.
    """

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    # Without a character it is in the storytellers' box.
    character = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    # The catalogue is canon, so a card's figures are read from its entry.
    ware = models.ForeignKey(Ware, models.PROTECT, null=True, related_name="+")
    name = models.CharField(max_length=80)
    text = models.TextField(blank=True)
    sort = models.CharField(max_length=12, choices=Sort, default=Sort.THING.value)
    work = models.CharField(max_length=60, blank=True)
    paid = models.PositiveBigIntegerField(null=True)
    since = models.DateField()
    held = models.BooleanField(default=True)
    # For staff alone. It is not game state, and no line copies it.
    secret = models.TextField(blank=True)

    subject = "item"
    lead, blank = "held", False
    fixed = ("character_id", "ware_id", "name", "text", "sort", "work", "paid", "since")
    tracked = {"held": Tracked("Held", Kind.ITEM)}
    # Who may read the line that is about to be written. It is not stored on the card.
    readers = Audience.PLAYER

    def __str__(self) -> str:
        return self.name

    def describe(self, field: str) -> Tracked:
        if self.character_id:
            return Tracked(f"Holds “{self.name}”", Kind.ITEM, self.readers)
        return Tracked(f"The storytellers hold “{self.name}”", Kind.ITEM, Audience.STAFF)

    @property
    def is_a_name(self) -> bool:
        return self.sort in NAMES


class Requisition(Journaled):
    """Her request for something that has an Access rating or costs a scene."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    ware = models.ForeignKey(Ware, models.PROTECT, related_name="+")
    quoted = models.PositiveBigIntegerField()
    # The rating by which she meets its Access, and her account of how.
    way = models.CharField(max_length=80, blank=True)
    account = models.TextField(blank=True)
    answer = models.CharField(max_length=10, choices=Answer, default=Answer.WAITING.value)

    subject = "requisition"
    lead, blank = "answer", ""
    fixed = ("character_id", "ware_id", "quoted", "way")
    tracked = {"answer": Tracked("Request", Kind.ITEM)}

    def __str__(self) -> str:
        return self.ware.name

    def describe(self, field: str) -> Tracked:
        return Tracked(f"Request for {self}", Kind.ITEM)


class ItemOffer(Journaled):
    """One character's agreement to pass a card, waiting for the other's."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    item = models.ForeignKey(Item, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    to = models.ForeignKey(Character, models.PROTECT, related_name="+")
    answer = models.CharField(max_length=10, choices=Answer, default=Answer.WAITING.value)

    subject = "item_offer"
    lead, blank = "answer", ""
    fixed = ("item_id", "character_id", "to_id")
    tracked = {"answer": Tracked("Offer", Kind.ITEM)}

    def __str__(self) -> str:
        return self.item.name

    def describe(self, field: str) -> Tracked:
        return Tracked(f"Offer of {self}", Kind.ITEM)
