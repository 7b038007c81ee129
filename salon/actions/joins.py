"""Where this subject joins the acts and pages that span several."""

from dataclasses import replace
from datetime import datetime
from operator import attrgetter
from typing import Any

from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery

from chronicle import clock
from chronicle.figures import counted
from chronicle.journal.writing import OpenEntry
from chronicle.members.access import STORYTELLERS
from chronicle.models import Line, Member, Period
from chronicle.periods.models import Stage
from chronicle.prepared import HERE, ME, NOW, Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from salon.actions import reading, rules
from salon.actions.filing import tell_borrowers
from salon.actions.models import Action, Bank, Matter, Report, Ruling
from salon.actions.rules import Verb
from salon.actions.sitting import Sitting
from sheets.characters.models import GONE
from sheets.models import Character, Trait
from sheets.seats.reading import in_use
from sheets.seats.rules import GROUP
from sheets.waiting import Sources, Waiting, when

MOST = 20


def leave_play(entry: OpenEntry, character: Character) -> None:
    # What she filed in an open period lapses by itself, since she has no points at its close.
    # Nobody is told of a lapsed loan: her end may not be announced.
    for bank in entry.find(Bank, character=character):
        for field in Bank.tracked:
            entry.set(bank, field, 0)


def check_reversal(entry: OpenEntry) -> None:
    actions, rulings = entry.changed(Action), entry.changed(Ruling)
    ids = {*(each.period_id for each in actions), *(each.period_id for each in rulings)}
    for period in entry.load_all(Period, ids):
        if period.stage == Stage.RELEASED:
            raise Refusal(f"{period} has been released since. Reverse its release first.")
    for action in actions:
        if action.points:
            _check_restored(entry, action)
    for ruling in rulings:
        where = {name: getattr(ruling, name) for name in Ruling.fixed if name != "number"}
        if Ruling.objects.filter(stands=True, **where).count() > 1:
            raise Refusal("That has been ruled on again since. Reverse the later ruling first.")
    taken_back = [each.pk for each in entry.changed(Report) if not each.stands]
    if taken_back and (
        trace := Action.objects.filter(points__gt=0, clue__report__in=taken_back).first()
    ):
        raise Refusal(
            f"{trace.character} has filed a Trace in {trace.period} on something in her report. "
            "Withdraw that first, or reverse its filing."
        )
    if any(each.verb == Verb.LEND for each in actions):
        _tell_borrowers(entry, actions)


def _tell_borrowers(entry: OpenEntry, actions: list[Action]) -> None:
    undone = Line.objects.filter(entry_id=entry.record.reverses_id or 0, subject=Action.subject)
    stood = dict(undone.order_by("pk").values_list("subject_id", "after"))
    for period in entry.load_all(Period, {each.period_id for each in actions}):
        sitting = Sitting(entry.chronicle, period)
        deeds = [each for each in sitting.deeds if each.key not in stood]
        deeds += [
            replace(reading.deed_of(each), points=points)
            for each in actions
            if each.period_id == period.pk and (points := stood.get(each.pk))
        ]
        deeds.sort(key=attrgetter("key"))
        tell_borrowers(entry, period, rules.fund(entry.chronicle.book, sitting.stakes, deeds))


def _check_restored(entry: OpenEntry, action: Action) -> None:
    period = entry.load(action.period)
    if period.stage == Stage.CANCELLED:
        raise Refusal(f"The opening of {period} was reversed, so nothing can be filed in it.")
    if action.clue and not action.clue.report.stands:
        raise Refusal("That Trace was about a report that has been taken back.")
    hers = reading.filed_in(period).filter(character_id=action.character_id).exclude(pk=action.pk)
    deed = reading.deed_of(action)
    if any(rules.is_twin(deed, reading.deed_of(other)) for other in hers):
        raise Refusal(f"{action.character} has filed that {action} again. Withdraw it first.")


def _idle(member_id: int, chronicle_id: int, now: datetime) -> QuerySet[Any]:
    """Her spheres that have nothing filed, while a period takes actions."""
    taking = Period.objects.filter(chronicle_id=chronicle_id, stage=Stage.OPEN, deadline__gt=now)
    filed = Action.objects.filter(
        character=OuterRef("character"), period__stage=Stage.OPEN, points__gt=0
    )
    idle = Trait.objects.filter(
        Exists(taking), ~Exists(filed), character__player=member_id, group=GROUP, rating__gt=0
    ).exclude(character__state__in=GONE)
    return idle.annotate(period=Subquery(taking.values("name")[:1]))


@written_once
def _count_unanswered(storyteller: Member) -> Rows:
    by_hand = storyteller.chronicle.book.influence.by_hand
    settled = Ruling.objects.filter(action=OuterRef("pk"), stands=True)
    filed = Action.objects.filter(
        ~Exists(settled.filter(matter=Matter.ANSWER)),
        ~Exists(settled.filter(matter=Matter.POINTS, number=0)),
        chronicle_id=storyteller.chronicle_id,
        period__stage=Stage.CLOSED,
        points__gt=0,
    )
    filed = storyteller.sift(filed)
    asked = filed if by_hand else filed.filter(verb=Verb.FAVOUR)
    counts = asked.values_list("period_id", "period__name").annotate(Count("pk"))
    return counts.order_by("period_id")[:MOST]


@when(Action.objects.filter(period__chronicle_id=HERE, period__stage=Stage.CLOSED), STORYTELLERS)
def _unanswered(storyteller: Member) -> list[Waiting]:
    if not (storyteller.is_storyteller and in_use(storyteller.chronicle)):
        return []
    by_hand = storyteller.chronicle.book.influence.by_hand
    return [
        Waiting(
            f"Answer {counted(count, 'influence action' if by_hand else 'favour')}",
            f"Filed in {name}",
            storyteller.url("influence_review", pk),
        )
        for pk, name, count in _count_unanswered(storyteller)
    ]


@when(_idle(ME, HERE, NOW))
def _unspent(member: Member) -> list[Waiting]:
    if member.is_storyteller or not in_use(member.chronicle):
        return []
    found = _idle(member.pk, member.chronicle_id, clock.now())
    columns = found.values_list("character_id", "character__name", "period").distinct()
    return [
        Waiting(
            f"{name} has influence to spend",
            f"Nothing filed yet in {period}",
            f"{member.url('influence_actions')}?as={pk}",
        )
        for pk, name, period in columns.order_by("character_id")[:MOST]
    ]


waiting_for = Sources(_unspent, _unanswered)
