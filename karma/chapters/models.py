from django.db import models

from chronicle.journal.tracking import Audience, Journaled, Kind, Tracked
from chronicle.models import Chronicle, Member
from karma.chapters.rules import Sort, Thing, in_words
from sheets.models import Character


class Stage(models.TextChoices):
    PLAYING = "playing", "In play"
    # Its story is over: gains are settled and cards are auctioned.
    ENDING = "ending", "Ending"
    CLOSED = "closed", "Closed"


class Chapter(Journaled):
    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    number = models.PositiveSmallIntegerField()
    title = models.CharField(max_length=80, blank=True)
    # Empty once its beginning has been reversed.
    stage = models.CharField(max_length=10, choices=Stage, blank=True)
    # In real time, since several chapters may share one night of the calendar.
    began = models.DateTimeField()
    ended = models.DateTimeField(null=True)

    subject = "chapter"
    lead, blank = "stage", ""
    fixed = ("number", "began")
    tracked = {
        "stage": Tracked("Stage", Kind.CHAPTER, Audience.EVERYONE),
        "title": Tracked("Title", Kind.CHAPTER, Audience.EVERYONE),
        "ended": Tracked("Ended", Kind.CHAPTER, Audience.EVERYONE),
    }

    def __str__(self) -> str:
        return f"Chapter {self.number}" + (f": {self.title}" if self.title else "")


class Finale(Journaled):
    """The close of the chronicle's whole story."""

    chronicle = models.OneToOneField(Chronicle, models.PROTECT, related_name="+")
    closed = models.BooleanField(default=True)

    subject = "finale"
    lead, blank = "closed", False
    tracked = {"closed": Tracked("The story is closed", Kind.CHAPTER, Audience.EVERYONE)}

    def __str__(self) -> str:
        return "the chronicle"


class HiddenObligation(models.Model):
    """The storytellers' note of an Obligation, which counts for nothing until it is revealed.

    It is kept out of the journal, where even an entry's number would show that it exists.
    It has been revealed while a `Gain` that stands points at it.
    """

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    chapter = models.ForeignKey(Chapter, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=24)
    rating = models.PositiveSmallIntegerField()
    detail = models.CharField(max_length=32, blank=True)
    # For the storytellers alone, even after the reveal.
    note = models.TextField(blank=True)
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    struck_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    struck_at = models.DateTimeField(null=True)
    struck_why = models.TextField(blank=True)

    def __str__(self) -> str:
        return str(self.thing)

    @property
    def thing(self) -> Thing:
        return Thing(Sort.OBLIGATION, self.kind, self.rating, self.detail)


class Fate(models.TextChoices):
    NOTED = "noted", "Noted"
    PROPOSED = "proposed", "Proposed"
    SETTLED = "settled", "Settled"
    LET_GO = "let_go", "Let go"
    REVEALED = "revealed", "Revealed"


LOOSE = (Fate.NOTED, Fate.PROPOSED)


class Gain(Journaled):
    """Something that she came by in play, in plain words until the chapter's end settles it."""

    chronicle = models.ForeignKey(Chronicle, models.PROTECT, related_name="+")
    chapter = models.ForeignKey(Chapter, models.PROTECT, related_name="+")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    noted_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    words = models.CharField(max_length=160)
    # Status in pencil.
    pencil = models.BooleanField(default=False)
    reveals = models.ForeignKey(HiddenObligation, models.PROTECT, null=True, related_name="reveals")
    # Empty once its noting has been reversed.
    stage = models.CharField(max_length=10, choices=Fate, blank=True)
    # Her player's wish, as stored `Thing`s. One that is proposed with none is to be let go.
    proposal = models.JSONField(default=list)
    outcome = models.CharField(max_length=400, blank=True)

    subject = "gain"
    lead, blank = "stage", ""
    fixed = ("chapter_id", "character_id", "noted_by_id", "words", "pencil", "reveals_id")
    tracked = {
        "stage": Tracked("Gain", Kind.KARMA),
        "proposal": Tracked("Proposed as", Kind.KARMA),
        "outcome": Tracked("Settled as", Kind.KARMA),
    }

    class Meta:
        indexes = [models.Index(fields=["chronicle", "stage"], name="gain_by_stage")]

    def __str__(self) -> str:
        return self.words

    def describe(self, field: str) -> Tracked:
        if field != "stage":
            return self.tracked[field]
        return Tracked(f"In pencil: {self}" if self.pencil else str(self), Kind.KARMA)

    @property
    def is_loose(self) -> bool:
        return self.stage in LOOSE

    @property
    def proposed(self) -> list[Thing]:
        return [Thing(Sort(sort), *rest) for sort, *rest in self.proposal]

    @property
    def wish(self) -> str:
        return in_words(self.proposed) if self.stage == Fate.PROPOSED else ""

    @property
    def state(self) -> str:
        if self.pencil:
            return {"settled": "Inked", "let_go": "Rubbed out"}.get(self.stage, "In pencil")
        return self.get_stage_display()
