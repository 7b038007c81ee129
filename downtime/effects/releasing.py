"""A period's answers and their effects: what a release gives out, and taking it back."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from chronicle.figures import counted, listed
from chronicle.journal.reversal import reverse
from chronicle.journal.writing import lock
from chronicle.models import Entry, Line, Member, Period
from chronicle.notices.services import Word, gathered, tell
from chronicle.periods.models import Stage
from chronicle.prepared import Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from downtime.effects.applying import apply
from downtime.effects.forecast import UNHEARD, Hearers, hearers_of
from downtime.effects.models import Effect, Sort
from downtime.effects.reading import Brief, all_effects_in, called, effects_in, in_brief, veiled
from downtime.filed.models import Filing
from downtime.filed.reading import filed_in
from salon.rumours.reading import Earshot
from salon.rumours.rules import Aim


class Totals(NamedTuple):
    xp: Decimal
    given: int
    taken: int
    # How many there are of each other sort.
    others: list[tuple[str, int]]
    overrides: int


class Tally(NamedTuple):
    filed: int
    answered: int

    @property
    def unanswered(self) -> int:
        return self.filed - self.answered


@dataclass
class Answers:
    """For staff only."""

    period: Period

    @property
    def filings(self) -> QuerySet[Filing]:
        return filed_in(self.period).select_related("character").order_by("character__name", "pk")

    @cached_property
    def count(self) -> Tally:
        by_readiness = dict(_counted(self.period.pk))
        return Tally(sum(by_readiness.values()), by_readiness.get(True, 0))

    @cached_property
    def effects(self) -> list[Brief]:
        """Those that the release applies, or that it applied and that still stand."""
        rows = _counting(self.period.pk, released=self.period.stage == Stage.RELEASED)
        return [Brief(*row) for row in rows]

    @cached_property
    def hearers(self) -> Hearers:
        return hearers_of(self.period, self.effects)

    @cached_property
    def totals(self) -> Totals:
        sorts = Counter(each.sort for each in self.effects)
        names = {
            Sort.BACKGROUND: "Backgrounds",
            Sort.STATUS: "Status",
            Sort.ITEM: "Items",
            Sort.RUMOUR: "Rumours",
            Sort.HOLD: "Holds",
        }
        return Totals(
            sum((each.xp for each in self.effects), Decimal(0)),
            sum(each.cents for each in self.effects if each.cents > 0),
            -sum(each.cents for each in self.effects if each.cents < 0),
            [(name, sorts[sort]) for sort, name in names.items() if sorts[sort]],
            sum(bool(each.override_reason) for each in self.effects),
        )

    @property
    def seal(self) -> str:
        rows = _worded(self.period.pk)
        answers = [(pk, edition, ready and answer, ready) for pk, edition, answer, ready in rows]
        # An effect's terms never change. Its override can.
        effects = [(each.pk, each.departures) for each in self.effects]
        heard = [(pk, preview.ids) for pk, preview in self.hearers.items()]
        return sha256(repr((answers, effects, heard)).encode()).hexdigest()


@written_once
def _counted(period_id: int) -> Rows:
    return filed_in(period_id).order_by().values_list("ready").annotate(Count("pk"))


@written_once
def _worded(period_id: int) -> Rows:
    return filed_in(period_id).values_list("pk", "edition", "answer", "ready")


@written_once
def _counting(period_id: int, *, released: bool) -> Rows:
    counts = Q(entry__isnull=False, entry__reversal=None) if released else Q(filing__ready=True)
    return in_brief(effects_in(period_id).filter(counts))


def lacking(answers: Answers) -> str:
    count = answers.count.unanswered
    return f"{counted(count, 'filed action')} {'has' if count == 1 else 'have'} no answer."


def release(storyteller: Member, record: Entry, answers: Answers) -> list[Word]:
    """Apply the effects, and return what players are to be told.

    Call it within the release's transaction, once `record` is saved: each effect relies on it.
    """
    earshot, rumoured = Earshot(answers.period.chronicle), []
    previewed = {each.pk for each in answers.effects}
    effects = [each for each in all_effects_in(answers.period.pk) if each.pk in previewed]
    for effect in effects:
        try:
            aim = _as_previewed(effect, answers, earshot) if effect.sort == Sort.RUMOUR else None
            with gathered() as words:
                effect.entry = apply(effect, storyteller, release=record, aim=aim)
            # The other sorts are read with the answer, so they need no word of their own.
            rumoured += words if aim else []
        except Refusal as refusal:
            why = veiled(str(refusal), effect, storyteller)
            raise Refusal(f"Nothing was released. {_which(effect)} cannot apply. {why}") from None
    Effect.objects.bulk_update(effects, ["entry"], batch_size=200)
    return [*rumoured, *_news(storyteller, answers)]


def _as_previewed(effect: Effect, answers: Answers, earshot: Earshot) -> Aim:
    """The release may have just moved someone out of a sphere. She hears it all the same."""
    if not (ids := answers.hearers[effect.pk].ids):
        raise Refusal(UNHEARD)
    return effect.aim if earshot.preview(effect.aim).ids == ids else Aim(characters=tuple(ids))


def _which(effect: Effect) -> str:
    return f"“{effect}”, on {effect.filing.character}'s {called(effect.filing)},"


def _news(storyteller: Member, answers: Answers) -> list[Word]:
    """For each player, of her own characters alone."""
    hers: dict[int, list[Filing]] = defaultdict(list)
    for filing in answers.filings:
        if filing.character.player_id:
            hers[filing.character.player_id].append(filing)
    return [Word(pk, _tally(filings), _where(storyteller, filings)) for pk, filings in hers.items()]


def _tally(filings: Sequence[Filing]) -> str:
    answered = Counter(each.character.name for each in filings if each.ready)
    said = listed([f"{name} has {counted(n, 'answer')}" for name, n in answered.items()])
    passed = sum(not each.ready for each in filings)
    parts = (said, f"{counted(passed, 'action')} went unanswered" if passed else "")
    return " ".join(f"{part}." for part in parts if part)


def _where(storyteller: Member, filings: Sequence[Filing]) -> str:
    return storyteller.url("filing", min(filings, key=lambda each: not each.ready).pk)


def release_of(period: Period) -> Entry | None:
    lines = Line.objects.filter(subject=Period.subject, subject_id=period.pk, field="stage")
    last = lines.select_related("entry").order_by("-pk").first()
    return last.entry if last and period.stage == Stage.RELEASED else None


@transaction.atomic
def take_back(storyteller: Member, period: Period, *, reason: str, staff_note: str = "") -> None:
    """Reverse every effect and then the release, all or none. The answers are held again."""
    chronicle = lock(storyteller.chronicle_id)
    if not storyteller.is_storyteller:
        raise Refusal("Only a storyteller takes a release back.")
    period = Period.rows_of(chronicle.pk).get(pk=period.pk)
    if period.imported:
        raise Refusal(f"{period} was imported, so it has no release to take back.")
    if not (record := release_of(period)):
        raise Refusal(f"{period} is not released, so there is nothing to take back.")

    def undo(entry: Entry) -> None:
        # Everyone gets one notice of the whole, so the parts need none of their own.
        with gathered():
            reverse(storyteller, entry, reason=reason, staff_note=staff_note)

    applied = [each for each in all_effects_in(period.pk) if each.entry_id]
    for effect in sorted(applied, key=lambda each: -each.entry_id):
        if effect.is_reversed:
            # It was mended as a mistake, and a second release must not bring it back.
            effect.delete()
            continue
        assert effect.entry
        try:
            undo(effect.entry)
        except Refusal as refusal:
            stuck = f"Nothing was taken back. {_which(effect)} cannot be reversed. {refusal}"
            raise Refusal(stuck) from None
    Effect.objects.filter(filing__period=period).update(entry=None)
    undo(record)
    others = chronicle.members.filter(active=True).exclude(pk=storyteller.pk)
    text, url = (
        f"The release of {period} has been taken back: {reason}",
        storyteller.url("downtime"),
    )
    tell(Word(pk, text, url) for pk in others.values_list("pk", flat=True))
