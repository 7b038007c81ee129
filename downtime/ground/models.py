from dataclasses import replace

from django.db import models

from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked
from chronicle.models import Chronicle
from downtime.town.models import Fief, Site
from salon.boons.models import Boon
from sheets.models import Character
from sheets.people.models import Person


def _staff(label: str) -> Tracked:
    """An entry names its maker and a line its characters, so most of this is for staff alone."""
    return Tracked(label, Kind.GROUND, Audience.STAFF)


class Record(Journaled):
    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")

    # Narrowed by a service for the lines that it is about to write.
    readers = Audience.PLAYER

    class Meta:
        abstract = True

    def describe(self, field: str) -> Tracked:
        tracked = self.tracked[field]
        audience = max(tracked.audience, self.readers)
        return replace(tracked, label=f"{self}: {tracked.label}", audience=audience)


class Folio(Record):
    """The register's page for a fief, or for one site within it."""

    fief = models.ForeignKey(Fief, models.PROTECT, null=True, related_name="+")
    site = models.ForeignKey(Site, models.PROTECT, null=True, related_name="+")
    opened = models.BooleanField(default=True)
    holder = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    for_acknowledged = models.BooleanField(default=False)
    asking = models.CharField(max_length=200, blank=True)
    house_rules = models.TextField(blank=True)
    list_posted = models.BooleanField(default=False)

    subject = "folio"
    lead, blank = "opened", False
    fixed = ("fief_id", "site_id")
    tracked = {
        "opened": _staff("on the register"),
        "holder_id": _staff("holder on the register"),
        "for_acknowledged": _staff("open to the Acknowledged"),
        "asking": _staff("what its holder asks"),
        "house_rules": _staff("house rules"),
        "list_posted": _staff("list read aloud"),
    }

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["fief"], name="one_folio_for_a_fief"),
            models.UniqueConstraint(fields=["site"], name="one_folio_for_a_site"),
        ]

    def __str__(self) -> str:
        return str(self.ground)

    @property
    def ground(self) -> Fief | Site:
        ground = self.site or self.fief
        assert ground
        return ground

    @property
    def is_blank(self) -> bool:
        return not (self.holder_id or self.for_acknowledged or self.house_rules)


class Claim(Record):
    """Dots of Domain on a fief. It counts while its name stands on her People tab."""

    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    fief = models.ForeignKey(Fief, models.PROTECT, related_name="+")
    person = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    opened = models.BooleanField(default=True)
    dots = models.PositiveSmallIntegerField(default=0)
    asked = models.PositiveSmallIntegerField(default=0)

    subject = "domain_claim"
    lead, blank = "opened", False
    fixed = ("character_id", "fief_id")
    tracked = {
        "opened": Tracked("claimed", Kind.GROUND),
        "dots": Tracked("dots recognised", Kind.GROUND),
        "asked": Tracked("dots asked for", Kind.GROUND),
        "person_id": Tracked("on her sheet as", Kind.GROUND),
    }

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "fief"], name="one_claim_on_a_fief")
        ]

    def __str__(self) -> str:
        return f"Domain in {self.fief}"


class Payment(models.TextChoices):
    BOON = "boon", "A boon"
    INFORMATION = "information"
    CHORE = "chore", "A chore"


class Stage(models.TextChoices):
    ASKED = "asked", "Asked for"
    OFFERED = "offered"
    AGREED = "agreed"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    ENDED = "ended"


PROPOSED = (Stage.ASKED, Stage.OFFERED)
ALIVE = (*PROPOSED, Stage.AGREED)


class Terms(Record):
    fief = models.ForeignKey(Fief, models.PROTECT, related_name="+")
    tenant = models.ForeignKey(Character, models.PROTECT, related_name="+")
    holder = models.ForeignKey(Character, models.PROTECT, related_name="+")
    payment = models.CharField(max_length=12, choices=Payment)
    rank = models.CharField(max_length=40, blank=True)
    words = models.CharField(max_length=200, blank=True)
    stage = models.CharField(max_length=10, choices=Stage, blank=True)
    since = models.DateField()
    ending = models.CharField(max_length=200, blank=True)

    subject = "terms"
    lead, blank = "stage", ""
    fixed = ("fief_id", "tenant_id", "payment", "rank", "words")
    tracked = {
        "stage": Tracked("stage", Kind.GROUND),
        "holder_id": _staff("granted by"),
        "since": _staff("since"),
        "ending": _staff("why they ended"),
    }

    class Meta:
        verbose_name = "set of terms"

    def __str__(self) -> str:
        return f"Hunting rights in {self.fief}"

    def concerns(self) -> int:
        return self.tenant_id

    @property
    def rent(self) -> str:
        what = f"a {self.rank} boon" if self.rank else self.get_payment_display().lower()
        return f"{what} ({self.words})" if self.words else what

    @property
    def price(self) -> str:
        return f"{self.rent} each month"


class Due(models.TextChoices):
    WRITTEN = "written", "Written as a boon"
    OWED = "owed"
    DONE = "done"
    FORGIVEN = "forgiven"
    LAPSED = "lapsed"


class Rent(Record):
    """One month's rent. It stays owed to whoever held the ground when it fell due."""

    terms = models.ForeignKey(Terms, models.PROTECT, related_name="rents")
    holder = models.ForeignKey(Character, models.PROTECT, related_name="+")
    month = models.DateField()
    boon = models.ForeignKey(Boon, models.PROTECT, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=Due, blank=True)

    subject = "rent"
    lead, blank = "state", ""
    fixed = ("terms_id", "holder_id", "month", "boon_id")
    tracked = {"state": Tracked("state", Kind.GROUND)}

    def __str__(self) -> str:
        return f"Rent for {self.terms.fief}, {self.month:%B} {self.month.year}"

    def concerns(self) -> int:
        return self.terms.tenant_id


class Trespass(Record):
    """She poached, or came to a door that did not expect her."""

    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    fief = models.ForeignKey(Fief, models.PROTECT, related_name="+")
    site = models.ForeignKey(Site, models.PROTECT, null=True, related_name="+")
    holder = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    night = models.DateField()
    poached = models.BooleanField(default=False)
    unexpected = models.BooleanField(default=False)
    stands = models.BooleanField(default=True)

    subject = "trespass"
    lead, blank = "stands", False
    fixed = ("character_id", "fief_id", "site_id", "holder_id", "night", "poached", "unexpected")
    tracked = {"stands": _staff("noted")}

    def __str__(self) -> str:
        return f"{'Poaching in' if self.poached else 'Not expected at'} {self.site or self.fief}"


class Breach(Record):
    """A name on a holding's list."""

    folio = models.ForeignKey(Folio, models.PROTECT, related_name="breaches")
    offender = models.ForeignKey(Character, models.PROTECT, related_name="+")
    words = models.CharField(max_length=200)
    night = models.DateField()
    stands = models.BooleanField(default=True)

    subject = "breach"
    lead, blank = "stands", False
    fixed = ("folio_id", "offender_id", "words", "night")
    tracked = {"stands": _staff("on it")}

    def __str__(self) -> str:
        return f"The list at {self.folio}"

    def concerns(self) -> int:
        return self.offender_id


class Hearing(models.TextChoices):
    RAISED = "raised", "Before the court"
    RULED = "ruled", "Ruled on"
    DROPPED = "dropped"


class Dispute(Record):
    fief = models.ForeignKey(Fief, models.PROTECT, related_name="+")
    claimant = models.ForeignKey(Character, models.PROTECT, related_name="+")
    respondent = models.ForeignKey(Character, models.PROTECT, related_name="+")
    night = models.DateField()
    plea = models.TextField()
    answer = models.TextField(blank=True)
    stage = models.CharField(max_length=10, choices=Hearing, blank=True)
    winner = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    ruling = models.TextField(blank=True)
    # Each side's Domain there when the court ruled.
    claimant_dots = models.PositiveSmallIntegerField(null=True)
    respondent_dots = models.PositiveSmallIntegerField(null=True)

    subject = "ground_dispute"
    lead, blank = "stage", ""
    fixed = ("fief_id", "claimant_id", "respondent_id", "night", "plea")
    tracked = {
        "stage": Tracked("stage", Kind.GROUND),
        "answer": _staff("answer"),
        "winner_id": _staff("found for"),
        "ruling": _staff("ruling"),
        "claimant_dots": _staff("the claimant's standing"),
        "respondent_dots": _staff("the respondent's standing"),
    }

    def __str__(self) -> str:
        return f"Dispute over {self.fief}"

    def concerns(self) -> int:
        return self.claimant_id


class Warren(Record):
    """Ground below the street. It has a master, and no place on the register or the map."""

    name = models.CharField(max_length=80)
    blurb = models.TextField(blank=True)
    master = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    known = models.BooleanField(default=True)
    open = models.BooleanField(default=True)

    subject = "warren"
    lead, blank = "open", False
    tracked = {
        "open": _staff("passable"),
        "name": _staff("name"),
        "blurb": _staff("description"),
        "master_id": _staff("master"),
        "known": _staff("known about town"),
    }

    def __str__(self) -> str:
        return self.name


class Favour(models.TextChoices):
    COUNTED = "counted"
    RETURNED = "returned"


class Passage(Record):
    warren = models.ForeignKey(Warren, models.PROTECT, related_name="passages")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    night = models.DateField()
    words = models.CharField(max_length=200, blank=True)
    state = models.CharField(max_length=10, choices=Favour, blank=True)

    subject = "passage"
    lead, blank = "state", ""
    fixed = ("warren_id", "character_id", "night", "words")
    tracked = {"state": Tracked("favour", Kind.GROUND)}

    def __str__(self) -> str:
        return f"Passage through {self.warren}"
