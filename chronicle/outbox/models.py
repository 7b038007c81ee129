import secrets

from django.db import models

from chronicle import clock


class Channel(models.TextChoices):
    MAIL = "mail"
    DISCORD = "discord"


class Pace(models.TextChoices):
    NEVER = "never", "No mail"
    SOON = "soon", "As things happen"
    DAILY = "daily", "A daily digest"


def new_token() -> str:
    return secrets.token_hex(16)


class Subscription(models.Model):
    """How a member wants her notices mailed. Without one she gets none."""

    member = models.OneToOneField("Member", models.CASCADE, related_name="+")
    pace = models.CharField(max_length=8, choices=Pace, default=Pace.NEVER)
    # In the link that stops her mail, which is all that it can do.
    token = models.CharField(max_length=32, unique=True, default=new_token)

    def __str__(self) -> str:
        return self.get_pace_display()


class Webhook(models.Model):
    """A chronicle's Discord channel. Whoever has the token can post there."""

    chronicle = models.OneToOneField("Chronicle", models.CASCADE, related_name="+")
    discord_id = models.CharField(max_length=20)
    token = models.CharField(max_length=200)
    set_by = models.ForeignKey("Member", models.PROTECT, related_name="+")
    set_at = models.DateTimeField()
    # Discord's rate limit, which pressing Retry does not lift.
    quiet_until = models.DateTimeField(null=True)
    # Why Discord must not be asked again at this address.
    stopped = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return "a Discord webhook"


class Letters(models.QuerySet["Letter"]):
    def by(self, channel: str) -> "Letters":
        kinds = (Letter.Kind.ANNOUNCEMENT, Letter.Kind.TEST)
        return (self.filter if channel == Channel.DISCORD else self.exclude)(kind__in=kinds)

    def waiting(self) -> "Letters":
        return self.filter(state=Letter.State.WAITING)

    def unsettled(self) -> "Letters":
        return self.filter(state__in=(Letter.State.WAITING, Letter.State.REFUSED))

    def drop(self, why: str) -> int:
        return self.unsettled().update(state=Letter.State.DROPPED, why=why, ended_at=clock.now())


class Letter(models.Model):
    """Something to send. It holds no text: that is written as it leaves, from what is then true."""

    class Kind(models.TextChoices):
        NOTICES = "notices"
        CONFIRMATION = "confirmation"
        RESET = "reset"
        ANNOUNCEMENT = "announcement"
        TEST = "test"

    class State(models.TextChoices):
        WAITING = "waiting"
        REFUSED = "refused"
        SENT = "sent"
        DROPPED = "dropped"

    kind = models.CharField(max_length=16, choices=Kind)
    # A password reset belongs to an account, and to no chronicle.
    chronicle = models.ForeignKey("Chronicle", models.CASCADE, null=True, related_name="+")
    user = models.ForeignKey("User", models.CASCADE, null=True, related_name="+")
    # Where a reset or a confirmation was asked for.
    address = models.CharField(max_length=254, blank=True)
    announcement = models.ForeignKey("Announcement", models.CASCADE, null=True, related_name="+")
    parts_sent = models.PositiveSmallIntegerField(default=0)

    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    why = models.CharField(max_length=200, blank=True)
    attempts = models.PositiveIntegerField(default=0)
    queued_at = models.DateTimeField(default=clock.now)
    due_at = models.DateTimeField(default=clock.now)
    ended_at = models.DateTimeField(null=True)

    objects = Letters.as_manager()

    class Meta:
        indexes = [models.Index(fields=["state", "ended_at"], name="letter_by_state")]
        constraints = [
            # However long the server is down, she gets one mail. A refused one holds back the next.
            models.UniqueConstraint(
                fields=["chronicle", "user"],
                name="one_letter_of_notices",
                condition=models.Q(kind="notices", state__in=["waiting", "refused"]),
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} letter"


class Courier(models.Model):
    """The right to send on a channel. It lapses, so a worker that dies holds nothing for long."""

    channel = models.CharField(max_length=8, choices=Channel, primary_key=True)
    holder = models.CharField(max_length=32, blank=True)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.channel} courier"
