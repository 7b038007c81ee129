from decimal import Decimal

from django.db import models

from chronicle.journal.tracking import Journaled, Kind, Standing, Tracked
from chronicle.models import Chronicle, Member
from sheets.vitals.rules import Wounds


class Creature(models.TextChoices):
    VAMPIRE = "vampire"
    GHOUL = "ghoul"
    MORTAL = "mortal"


class State(models.TextChoices):
    IN_PLAY = "in_play", "In play"
    AWAY = "away"
    TORPOR = "torpor", "In torpor"
    RETIRED = "retired"
    DESTROYED = "destroyed"


GONE = (State.RETIRED, State.DESTROYED)


class Character(Journaled):
    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+", db_index=False)
    # Without a player she belongs to the storytellers.
    player = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    # The player whom an imported file named, until she claims her. A person's name is kept out
    # of the journal.
    awaits = models.CharField(max_length=80, blank=True, default="", db_default="")
    # The import that made her was undone. Only the journal still knows of her.
    withdrawn = models.BooleanField(default=False, db_default=False)
    coterie = models.ForeignKey("Coterie", models.PROTECT, null=True, related_name="members")
    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=10, choices=Creature, default=Creature.VAMPIRE)
    state = models.CharField(max_length=10, choices=State, default=State.IN_PLAY)
    concept = models.CharField(max_length=120, blank=True)
    nature = models.CharField(max_length=40, blank=True)
    demeanor = models.CharField(max_length=40, blank=True)
    clan = models.CharField(max_length=40, blank=True)
    generation = models.PositiveSmallIntegerField(null=True)
    sire = models.CharField(max_length=80, blank=True)
    predator_type = models.CharField(max_length=40, blank=True)
    # Her Path of Enlightenment. Without one she follows Humanity, which rates either.
    path = models.CharField(max_length=60, blank=True)
    v5_weakness = models.BooleanField(default=False)
    torpor_since = models.DateField(null=True)
    settles = models.BooleanField(default=False)
    # She belongs to another game, so she takes no seats here and earns no XP.
    visiting = models.BooleanField(default=False)

    # Her public face: all that other players see, and only once she is revealed.
    revealed = models.BooleanField(default=True)
    known_as = models.CharField(max_length=80, blank=True)
    pronouns = models.CharField(max_length=30, blank=True)
    claimed_clan = models.CharField(max_length=40, blank=True)
    acknowledged = models.BooleanField(default=False)
    # Kept by the Salon, so that a bare edit cannot undo an act of the court.
    acknowledgment_recorded = models.BooleanField(default=False)
    # Whether staff have made it known that she is retired or destroyed.
    announced = models.BooleanField(default=False)

    blood = models.PositiveSmallIntegerField(default=0)
    willpower = models.PositiveSmallIntegerField(default=0)
    bashing = models.PositiveSmallIntegerField(default=0)
    lethal = models.PositiveSmallIntegerField(default=0)
    aggravated = models.PositiveSmallIntegerField(default=0)
    purse = models.BigIntegerField(default=0)
    xp_earned = models.DecimalField(max_digits=11, decimal_places=2, default=Decimal(0))
    xp_unspent = models.DecimalField(max_digits=11, decimal_places=2, default=Decimal(0))

    objects = Standing["Character"]()

    subject = "character"
    lead = "name"
    permanent = "A character is never deleted. Retire her instead."
    tracked = {
        "name": Tracked("Name", Kind.SHEET),
        "player_id": Tracked("Player", Kind.SHEET),
        "coterie_id": Tracked("Coterie", Kind.SHEET),
        "kind": Tracked("Kind", Kind.SHEET),
        "state": Tracked("State", Kind.SHEET),
        "concept": Tracked("Concept", Kind.SHEET),
        "nature": Tracked("Nature", Kind.SHEET),
        "demeanor": Tracked("Demeanor", Kind.SHEET),
        "clan": Tracked("Clan", Kind.SHEET, worded=True),
        "generation": Tracked("Generation", Kind.TRAIT),
        "sire": Tracked("Sire", Kind.SHEET),
        "predator_type": Tracked("Predator type", Kind.SHEET),
        "path": Tracked("Path", Kind.SHEET),
        "v5_weakness": Tracked("V5 clan weakness", Kind.SHEET),
        "torpor_since": Tracked("In torpor since", Kind.HEALTH),
        "announced": Tracked("End announced", Kind.SHEET),
        "settles": Tracked("Settled each night", Kind.SHEET),
        "visiting": Tracked("Visiting from another game", Kind.SHEET),
        "withdrawn": Tracked("Withdrawn with her import", Kind.SHEET),
        "revealed": Tracked("Revealed", Kind.SHEET),
        "known_as": Tracked("Known as", Kind.SHEET),
        "pronouns": Tracked("Pronouns", Kind.SHEET),
        "claimed_clan": Tracked("Claimed clan", Kind.SHEET, worded=True),
        "acknowledged": Tracked("Acknowledged", Kind.STATUS),
        "blood": Tracked("Blood", Kind.BLOOD, amount=True, worded=True),
        "willpower": Tracked("Willpower points", Kind.WILLPOWER, amount=True, worded=True),
        "bashing": Tracked("Bashing damage", Kind.HEALTH, amount=True),
        "lethal": Tracked("Lethal damage", Kind.HEALTH, amount=True),
        "aggravated": Tracked("Aggravated damage", Kind.HEALTH, amount=True),
        "purse": Tracked("Purse", Kind.MONEY, amount=True, signed=True, cents=True),
        "xp_earned": Tracked("XP earned", Kind.XP, amount=True),
        "xp_unspent": Tracked("XP unspent", Kind.XP, amount=True),
    }

    class Meta:
        indexes = [
            models.Index(fields=["chronicle", "name"], name="character_by_name"),
            models.Index(fields=["chronicle", "state"], name="character_by_state"),
        ]

    def __str__(self) -> str:
        return self.name

    def concerns(self) -> int:
        return self.pk

    @property
    def wounds(self) -> Wounds:
        return Wounds(self.bashing, self.lethal, self.aggravated)

    @property
    def is_vampire(self) -> bool:
        return self.kind == Creature.VAMPIRE

    @property
    def is_played(self) -> bool:
        return self.player_id is not None or bool(self.awaits)

    @property
    def is_gone(self) -> bool:
        return self.state in GONE

    @property
    def public_name(self) -> str:
        return self.known_as or self.name
