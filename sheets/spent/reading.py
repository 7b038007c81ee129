"""Who has something spent, and what."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from chronicle.models import Chronicle
from sheets.characters.models import GONE
from sheets.conditions.services import holding_tonight
from sheets.models import Character, Condition, Trait
from sheets.spent.services import METTLE, RENEWED

AGGRAVATED = "aggravated"
# It outlasts a refresh, since it heals only with blood, Willpower and rest.
LASTING = Q(kind=METTLE, trait=AGGRAVATED)


@dataclass(frozen=True)
class Spender:
    character: Character
    # By heading, such as ("Physical", "Brawny ×2, Quick").
    spent: list[tuple[str, str]]


def spent_traits(chronicle: Chronicle) -> QuerySet[Trait]:
    return Trait.objects.filter(chronicle=chronicle, spent__gt=0)


def passing_conditions(chronicle: Chronicle) -> QuerySet[Condition]:
    """Those that a refresh ends."""
    return holding_tonight(chronicle).filter(kind__in=(RENEWED, METTLE)).exclude(LASTING)


def is_passing(condition: Condition) -> bool:
    """The same test as `passing_conditions`, for a row that is already loaded."""
    return condition.kind == RENEWED or (condition.kind == METTLE and condition.trait != AGGRAVATED)


def lasting_wounds(chronicle: Chronicle) -> QuerySet[Condition]:
    return holding_tonight(chronicle).filter(LASTING).exclude(character__state__in=GONE)


def due_a_refresh(chronicle: Chronicle) -> QuerySet[Character]:
    traits = Q(pk__in=spent_traits(chronicle).values("character_id"))
    conditions = Q(pk__in=passing_conditions(chronicle).values("character_id"))
    due = Character.objects.filter(traits | conditions, chronicle=chronicle)
    return due.exclude(state__in=GONE).order_by("name")


def spenders(chronicle: Chronicle) -> list[Spender]:
    found: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    book = chronicle.book
    order = {group.key: place for place, group in enumerate(book.groups)}
    for row in sorted(spent_traits(chronicle), key=lambda row: (order[row.group], row.name)):
        found[row.character_id][book.group[row.group].title].append(_counted(row))
    for each in passing_conditions(chronicle).order_by("-kind", "pk"):
        if each.kind == RENEWED:
            found[each.character_id]["Renewals used"].append(each.trait)
        else:
            found[each.character_id]["Mettle"].append(f"a {each.trait} wound")
    return [
        Spender(each, [(title, ", ".join(names)) for title, names in found[each.pk].items()])
        for each in due_a_refresh(chronicle).select_related("player")
    ]


def _counted(row: Trait) -> str:
    if not row.rating:
        # Still listed, or it would come back spent if she bought it again.
        return f"{row.name} (no longer hers)"
    count = min(row.spent, row.rating)
    return f"{row.name} ×{count}" if count > 1 else row.name
