"""Plots, secrets and diaries. They are notes, not game state, so the journal does not hold them.

Read them through `desk.plots.reading`. Each has `url_for(reader)`.
"""

from django.db import models
from django.db.models import Q

from chronicle.models import Chronicle, Member
from downtime.models import Filing, Site
from sheets.models import Character


class PlotState(models.TextChoices):
    BREWING = "brewing"
    RUNNING = "running"
    RESTING = "resting"
    RESOLVED = "resolved"


class Plot(models.Model):
    """A thread of story. Whoever may read it sees `name`, `summary`, `state` and its `notes`.

    Its `links` may name a character whom she is shut out of: use `reading.links_for`.
    """

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    name = models.CharField(max_length=120)
    summary = models.TextField(blank=True)
    state = models.CharField(max_length=10, choices=PlotState, default=PlotState.BREWING)
    touched_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name

    def url_for(self, reader: Member) -> str:
        return reader.url("plot", self.pk)


class PlotNote(models.Model):
    """One note in a plot's log. Whoever may read the plot sees every field."""

    plot = models.ForeignKey(Plot, models.CASCADE, related_name="notes")
    # None if it was imported.
    author = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    text = models.TextField()
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"plot note {self.pk}"

    def url_for(self, reader: Member) -> str:
        return f"{reader.url('plot', self.plot_id)}?before={self.pk + 1}#log"


class PlotLink(models.Model):
    """One character, site or filed action that a plot touches."""

    plot = models.ForeignKey(Plot, models.CASCADE, related_name="links")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    site = models.ForeignKey(Site, models.CASCADE, null=True, related_name="+")
    filing = models.ForeignKey(Filing, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [
            *(
                models.UniqueConstraint(fields=["plot", end], name=f"one_link_to_a_{end}")
                for end in ("character", "site", "filing")
            ),
            models.CheckConstraint(
                name="a_link_has_one_end",
                condition=Q(character__isnull=False, site=None, filing=None)
                | Q(character=None, site__isnull=False, filing=None)
                | Q(character=None, site=None, filing__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"plot link {self.pk}"


class Secret(models.Model):
    """Something that staff reveal to chosen characters.

    Whoever may read it sees `title` and `text`. Its `plot`, `author` and `reveals` are only for
    those who find it in `reading.secrets_kept_by`.
    """

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    plot = models.ForeignKey(Plot, models.PROTECT, null=True, related_name="secrets")
    title = models.CharField(max_length=120)
    text = models.TextField()
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.title

    def url_for(self, reader: Member) -> str:
        """Staff's page for it, which sends a player on to her character's tab."""
        return reader.url("plot_secret", self.pk)


class Reveal(models.Model):
    """A character knows a secret. Her player sees only `at`."""

    secret = models.ForeignKey(Secret, models.CASCADE, related_name="reveals")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["secret", "character"], name="one_reveal")]

    def __str__(self) -> str:
        return f"reveal {self.pk}"


class DiaryEntry(models.Model):
    """A player's own words. Whoever may read it sees `text`, `at`, `shared` and `author`.

    Its author may no longer play `character`, so name her with `naming.name_for`.
    """

    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    text = models.TextField()
    shared = models.BooleanField(default=False)
    at = models.DateTimeField()
    edited_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "diary entries"

    def __str__(self) -> str:
        return f"diary entry {self.pk}"

    def url_for(self, reader: Member) -> str:
        return reader.url("diary_entry", self.pk)
