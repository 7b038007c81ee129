"""What each kind of act leaves in the database."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet

from benchmarks.soak.record import Kind, Mark
from chronicle.models import Line
from combat.fights.models import Fight, Step
from downtime.hunting.models import Hunt
from downtime.models import Round, TurnOrder
from sheets.items.models import Item
from sheets.purchases.models import Purchase, Stage


class Trace(NamedTuple):
    kind: Kind
    member: int | None
    mark: Mark
    row: int


def traces() -> Iterator[Trace]:
    yield from _born(Kind.ROUND, Round.objects.all(), "character_id", "site_id")
    yield from _born(Kind.HUNT, Hunt.objects.filter(by_order=False), "character_id")
    yield from _born(Kind.ASK, Purchase.objects.all(), "character_id", "note")
    yield from _born(Kind.BUY, Item.objects.all(), "character_id", "ware_id")
    approvals = Line.objects.filter(subject=Purchase.subject, field="stage", after=Stage.APPROVED)
    for member, pk, reason in approvals.values_list("entry__actor", "subject_id", "entry__reason"):
        yield Trace(Kind.APPROVE, member, (pk, reason), pk)
    for member, name, pk in Fight.objects.values_list("started_by", "name", "pk"):
        yield Trace(Kind.SCENE, member, (name,), pk)
    for member, night, pk in TurnOrder.objects.values_list("member", "night", "pk"):
        yield Trace(Kind.ORDER, member, (night,), pk)
    yield from _steps()


def _born(kind: Kind, rows: QuerySet[Any], *marks: str) -> Iterator[Trace]:
    """One for each journal line that made one of these rows. The audit finds a row with none."""
    found = {pk: tuple(mark) for pk, *mark in rows.values_list("pk", *marks)}
    births = Line.objects.filter(subject=rows.model.subject, born__isnull=False)
    for member, pk in births.values_list("entry__actor", "subject_id"):
        if pk in found:
            yield Trace(kind, member, found[pk], pk)


def _steps() -> Iterator[Trace]:
    taken: Counter[int] = Counter()
    steps = Step.objects.order_by("pk").values_list("actor", "fight", "do", "pk")
    for member, fight, do, pk in steps:
        kind = Kind.CONFIRM if do == "Confirm" else Kind.TAP
        yield Trace(kind, member, (fight, taken[fight], do), pk)
        taken[fight] += 1
