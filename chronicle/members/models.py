from django.db import models
from django.urls import reverse

from chronicle import clock
from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked

REMOVED = "removed"


class Role(models.TextChoices):
    PLAYER = "player"
    NARRATOR = "narrator"
    AUDITOR = "auditor"
    STORYTELLER = "storyteller"


class Member(Journaled):
    """A person's place in one chronicle. Never deleted, because entries point at it."""

    chronicle = models.ForeignKey("Chronicle", models.PROTECT, related_name="members")
    user = models.ForeignKey("User", models.SET_NULL, null=True, related_name="memberships")
    name = models.CharField(max_length=80, blank=True)
    role = models.CharField(max_length=16, choices=Role)
    active = models.BooleanField(default=True)
    removed_at = models.DateTimeField(null=True)

    subject = "member"
    lead = "role"
    named_when_read = True
    irreversible = "Roles are changed on the Members page, not by reversal."
    tracked = {
        "role": Tracked("role", Kind.MEMBER, Audience.STAFF),
        "active": Tracked("in the chronicle", Kind.MEMBER, Audience.STAFF),
    }

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "chronicle"], name="one_membership")]

    def __str__(self) -> str:
        return self.name or "A former member"

    @property
    def is_storyteller(self) -> bool:
        return self.role == Role.STORYTELLER

    @property
    def runs_scenes(self) -> bool:
        return self.role in (Role.STORYTELLER, Role.NARRATOR)

    @property
    def is_staff(self) -> bool:
        return self.role != Role.PLAYER

    @property
    def standing(self) -> str:
        return self.role if self.active else REMOVED

    def url(self, name: str, *args: object) -> str:
        """The address of a page in her chronicle."""
        return reverse(name, args=[self.chronicle.slug, *args])


class Invitation(models.Model):
    chronicle = models.ForeignKey("Chronicle", models.PROTECT, related_name="invitations")
    token = models.CharField(max_length=64, unique=True)
    role = models.CharField(max_length=16, choices=Role)
    issued_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    issued_at = models.DateTimeField()
    expires_at = models.DateTimeField()
    revoked = models.BooleanField(default=False)
    uses = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.role} invitation"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def single_use(self) -> bool:
        # A link that grants staff powers should not go on working once it is forwarded.
        return self.role != Role.PLAYER

    @property
    def lapse(self) -> str:
        """Why the link no longer works, if it does not."""
        if self.revoked:
            return "was withdrawn"
        if self.single_use and self.uses:
            return "has been used"
        return "has expired" if self.expires_at <= clock.now() else ""
