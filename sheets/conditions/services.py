from datetime import date

from django.db.models import Q, QuerySet

from chronicle.journal.writing import OpenEntry
from chronicle.models import Chronicle
from sheets.models import Character, Condition


def holding_tonight(chronicle: Chronicle) -> QuerySet[Condition]:
    """Those that hold tonight. One that has run out needs no entry to end it."""
    current = Q(until=None) | Q(until__gte=chronicle.night)
    return Condition.objects.filter(current, chronicle=chronicle, active=True).order_by("pk")


def conditions_of(chronicle: Chronicle, character: Character) -> QuerySet[Condition]:
    return holding_tonight(chronicle).filter(character=character)


def begin(
    entry: OpenEntry,
    character: Character,
    kind: str,
    label: str,
    *,
    trait: str = "",
    amount: int = 0,
    for_the_scene: bool = False,
    until: date | None = None,
) -> Condition:
    return entry.create(
        Condition(
            character=character,
            kind=kind,
            label=label[:120],
            trait=trait,
            amount=amount,
            for_the_scene=for_the_scene,
            # No scene outlasts its night.
            until=entry.chronicle.night if for_the_scene else until,
        )
    )


def end(entry: OpenEntry, condition: Condition) -> None:
    entry.set(entry.load(condition), "active", False)


def end_all(entry: OpenEntry, conditions: QuerySet[Condition]) -> None:
    with entry.together():
        for condition in entry.load_all(Condition, conditions.values_list("pk", flat=True)):
            entry.set(condition, "active", False)
