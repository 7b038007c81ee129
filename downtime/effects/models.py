from django.db import models

from chronicle.figures import dollars, plain
from chronicle.models import Chronicle, Entry, Member
from downtime.filed.models import Filing
from salon.rumours.rules import Aim
from sheets.blood.models import Ghoul
from sheets.items.models import Ware
from sheets.models import Character


class Sort(models.TextChoices):
    XP = "xp", "XP"
    MONEY = "money", "Money"
    BACKGROUND = "background", "Background"
    STATUS = "status", "Status"
    ITEM = "item", "Item"
    RUMOUR = "rumour", "Rumour"
    HOLD = "hold", "Renew a hold"


class Effect(models.Model):
    """What an answer will give or take. It is not game state: its entry, made at release, is."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    filing = models.ForeignKey(Filing, models.PROTECT, related_name="effects")
    sort = models.CharField(max_length=12, choices=Sort)

    xp = models.DecimalField(max_digits=8, decimal_places=2, default=0)
    earned_on = models.DateField(null=True)
    # Below nothing, it is taken from her.
    cents = models.BigIntegerField(default=0)
    # The category of XP, a trait's group, or the office by which Status is granted.
    heading = models.CharField(max_length=120, blank=True)
    name = models.CharField(max_length=80, blank=True)
    # A card's words, a rumour's, or why Status is granted.
    text = models.TextField(blank=True)
    # A plot secret: the note on a card, or the truth of a rumour.
    secret = models.TextField(blank=True)
    aimed = models.JSONField(default=dict)
    aim_in_words = models.TextField(blank=True)
    ware = models.ForeignKey(Ware, models.PROTECT, null=True, related_name="+")
    ghoul = models.ForeignKey(Ghoul, models.PROTECT, null=True, related_name="+")
    granted_by = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")

    attached_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    # The rules that she set aside. Her override covers no others.
    departures = models.JSONField(default=list)
    override_reason = models.TextField(blank=True)
    # Cleared when the release is taken back, so that the effect is held again.
    entry = models.OneToOneField(Entry, models.PROTECT, null=True, related_name="effect")

    def __str__(self) -> str:
        match self.sort:
            case Sort.XP:
                return f"{plain(self.xp)} XP"
            case Sort.MONEY:
                return (
                    f"{dollars(abs(self.cents))} {'into' if self.cents > 0 else 'from'} the purse"
                )
            case Sort.BACKGROUND:
                return f"An earned dot of {self.name}"
            case Sort.STATUS:
                return f"Status: {self.name}" if self.name else "An earned dot of Status"
            case Sort.ITEM:
                return f"Item: {self.name}"
            case Sort.HOLD:
                return f"Hold on {self.name} renewed"
        return "A rumour"

    @property
    def aim(self) -> Aim:
        return Aim.stored(self.aimed)

    @property
    def is_reversed(self) -> bool:
        return self.entry is not None and hasattr(self.entry, "reversal")
