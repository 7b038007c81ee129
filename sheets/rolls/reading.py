from collections.abc import Iterable

from django.db.models import QuerySet

from chronicle.figures import Part
from chronicle.models import Chronicle
from sheets.beast.models import FRENZY
from sheets.characters.reading import sheet_of
from sheets.conditions.services import conditions_of
from sheets.models import Character, Condition
from sheets.rolls.models import Roll
from sheets.rolls.rules import Standing


def standing_of(
    chronicle: Chronicle, character: Character, conditions: Iterable[Condition] | None = None
) -> Standing:
    held = list(conditions_of(chronicle, character) if conditions is None else conditions)
    return Standing(
        sheet=sheet_of(character),
        blood=character.blood,
        willpower=character.willpower,
        path=character.path,
        v5_weakness=character.v5_weakness,
        frenzied=any(each.kind == FRENZY for each in held),
        changes=tuple(Part(each.label, each.amount, each.trait) for each in held if each.amount),
    )


def rolls_of(character: Character) -> QuerySet[Roll]:
    return Roll.objects.filter(character=character).exclude(outcome="")
