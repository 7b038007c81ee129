from typing import Any, TypeVar

from django.db import models
from django.urls import reverse

from chronicle import clock
from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked
from chronicle.web.addresses import address

REMOVED = "removed"

Rows = TypeVar("Rows", bound="models.QuerySet[Any, Any]")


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
    # Ids of what she is shut out of as staff. They are kept here, where every page has already
    # loaded them, and are not foreign keys because both live in higher layers.
    shut_characters = models.JSONField(default=list)
    shut_plots = models.JSONField(default=list)

    # Her real role, while `role` is a player's for the length of a request.
    role_set_aside = ""
    stands_aside = False

    subject = "member"
    lead = "role"
    named_when_read = True
    irreversible = "Roles are changed on the Members page, not by reversal."
    tracked = {
        "role": Tracked("role", Kind.MEMBER, Audience.STAFF),
        "active": Tracked("in the chronicle", Kind.MEMBER, Audience.STAFF),
        "shut_characters": Tracked("shut out of characters", Kind.MEMBER, Audience.STAFF),
        "shut_plots": Tracked("shut out of plots", Kind.MEMBER, Audience.STAFF),
    }

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "chronicle"], name="one_membership")]

    def __str__(self) -> str:
        return self.name or "A former member"

    def save(self, **options: Any) -> None:
        shown, self.role = self.role, self.true_role
        try:
            super().save(**options)
        finally:
            self.role = shown

    def refresh_from_db(self, *args: Any, **options: Any) -> None:
        viewing, self.role, self.role_set_aside = self.viewing_as_player, self.true_role, ""
        super().refresh_from_db(*args, **options)
        if viewing:
            self.view_as_player()

    def view_as_player(self) -> None:
        """Have this copy of her row answer as a player's. The stored row never does."""
        if self.is_staff:
            self.role_set_aside, self.role = self.role, Role.PLAYER

    @property
    def viewing_as_player(self) -> bool:
        return bool(self.role_set_aside)

    @property
    def true_role(self) -> str:
        return self.role_set_aside or self.role

    @property
    def shut_out_of(self) -> list[int]:
        """The ids of the characters to whom, although she is staff, she is just another player."""
        return self.shut_characters if self.is_staff else []

    def oversees(self, *character_ids: int | None) -> bool:
        """Whether she is staff to every one of these characters."""
        shut = self.shut_characters
        return self.is_staff and not (shut and any(pk in shut for pk in character_ids))

    def sift(self, rows: Rows, *paths: str, unless: models.Q | None = None) -> Rows:
        """Leave out the rows that lead, by any of these paths, to someone she is shut out of.

        The usual path is `character`. `unless` keeps those that she could read as a player.
        """
        if not (shut := self.shut_out_of):
            return rows
        clear = models.Q(*(~models.Q((f"{path}__in", shut)) for path in paths or ["character"]))
        return rows.filter(clear | unless if unless else clear)

    def readable(self, rows: Rows, as_player: models.Q, *paths: str) -> Rows:
        """What a player may read of these rows, and for staff all that `sift` leaves besides."""
        if self.is_staff:
            return self.sift(rows, *paths, unless=as_player)
        return rows.filter(as_player)

    def stand_aside(self, *character_ids: int | None) -> None:
        """Make her a player for the rest of a request, if it is about one she is shut out of."""
        if self.is_staff and not self.oversees(*character_ids):
            self.view_as_player()
            self.stands_aside = True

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
        return address(name, self.chronicle.slug, *args)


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
