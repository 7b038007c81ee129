from django.db import models
from django.db.models.lookups import IsNull

from chronicle.journal.said import Occasion, Said
from chronicle.journal.tracking import Audience, Kind

# The few entries that the audit flags. Ask in these words, or SQLite will not use their index.
MARKED = models.Q(override=True) | models.Q(own_character=True) | models.Q(reverses__isnull=False)
# What an auditor checks: XP and karma with what they buy, and status with what gives and costs it.
XP = (Kind.XP, Kind.KARMA, Kind.TRAIT, Kind.INFLUENCE)
STATUS = (Kind.STATUS, Kind.OFFICE, Kind.BOON)
# Spelt out, because SQLite cannot tell that one list of values is the same as another.
AUDITABLE = models.Q(*(("kind", kind.value) for kind in (*XP, *STATUS)), _connector=models.Q.OR)
# XP earned on a stated day. Its detail is only that day and a category, so it fits in an index.
DATED_XP = models.Q(IsNull(Said("earned_on"), False), field="xp_earned", kind=Kind.XP.value)


class Entry(models.Model):
    """One act: who did what, in which role, why and when."""

    chronicle = models.ForeignKey("Chronicle", models.PROTECT, related_name="+", db_index=False)
    actor = models.ForeignKey("Member", models.PROTECT, null=True, related_name="+")
    role = models.CharField(max_length=16)
    action = models.CharField(max_length=40)
    # Shown to every player whom the entry touches, so it names no character.
    title = models.CharField(max_length=200)
    reason = models.TextField(blank=True)
    staff_note = models.TextField(blank=True)
    override = models.BooleanField(default=False)
    own_character = models.BooleanField(default=False)
    at = models.DateTimeField()
    night = models.DateField()
    detail = models.JSONField(default=dict)
    reverses = models.OneToOneField("self", models.PROTECT, null=True, related_name="reversal")

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["chronicle", "action", "id"], name="entry_by_action"),
            models.Index(fields=["chronicle", "at"], name="entry_by_time"),
            models.Index(fields=["chronicle", "night"], name="entry_by_night"),
            models.Index(fields=["chronicle", "id"], name="entry_marked", condition=MARKED),
        ]

    def __str__(self) -> str:
        return f"entry {self.pk} ({self.title})"


class Line(models.Model):
    """One value that an entry changed."""

    entry = models.ForeignKey(Entry, models.PROTECT, related_name="lines", db_index=False)
    chronicle = models.ForeignKey("Chronicle", models.PROTECT, related_name="+", db_index=False)
    # Not a foreign key: characters live in a higher layer.
    character_id = models.BigIntegerField(null=True)
    kind = models.CharField(max_length=16, choices=Kind)
    audience = models.SmallIntegerField(choices=Audience)
    subject = models.CharField(max_length=32)
    subject_id = models.BigIntegerField()
    field = models.CharField(max_length=32)
    label = models.CharField(max_length=200)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    # Every journaled value of a row that this line created.
    born = models.JSONField(null=True)
    detail = models.JSONField(null=True)
    # One of a great many, such as a night's payouts; an unfiltered audit folds these away.
    routine = models.BooleanField(default=False)

    class Meta:
        indexes = [
            # Were it any wider, SQLite would sooner read a whole chronicle from the next.
            models.Index(fields=["entry", "id"], name="line_by_entry"),
            models.Index(fields=["chronicle", "kind", "id"], name="line_by_kind"),
            models.Index(fields=["character_id", "id"], name="line_by_character"),
            models.Index(fields=["subject", "subject_id", "id"], name="line_by_subject"),
            models.Index(
                fields=["chronicle", "id"], name="line_of_note", condition=models.Q(routine=False)
            ),
            # None of these holds a night's payouts, so they add next to nothing to its insert.
            models.Index(
                fields=["chronicle", "entry", "id"],
                name="line_of_note_by_entry",
                condition=models.Q(routine=False),
            ),
            models.Index(
                fields=["subject", "subject_id"],
                name="line_of_award",
                condition=models.Q(field="xp_earned"),
            ),
            # Without `detail` itself, PostgreSQL would fetch each line to read it again.
            models.Index(
                *("chronicle", Occasion(), "entry", "subject_id", "detail"),
                name="line_by_occasion",
                condition=DATED_XP,
            ),
            models.Index(
                fields=["character_id", "chronicle", "entry", "kind", "audience"],
                name="line_to_check",
                condition=AUDITABLE,
            ),
            models.Index(
                fields=["entry", "kind", "id"], name="line_to_check_by_entry", condition=AUDITABLE
            ),
        ]

    def __str__(self) -> str:
        return f"{self.label}: {self.before} → {self.after}"


class Reliance(models.Model):
    """While `entry` stands, `basis` cannot be reversed."""

    entry = models.ForeignKey(Entry, models.PROTECT, related_name="relies_on")
    basis = models.ForeignKey(Entry, models.PROTECT, related_name="relied_on_by")

    def __str__(self) -> str:
        return f"entry {self.entry_id} relies on entry {self.basis_id}"


class Receipt(models.Model):
    """The result of a request with a one-time key, kept so that a repeat acts once."""

    member = models.ForeignKey("Member", models.PROTECT, related_name="+", db_index=False)
    key = models.CharField(max_length=64)
    request_hash = models.CharField(max_length=64)
    result = models.JSONField()
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "key"], name="one_use_per_key")]

    def __str__(self) -> str:
        return self.key
