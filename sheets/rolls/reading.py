from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from chronicle.figures import Part
from chronicle.models import Chronicle
from sheets.beast.models import FRENZY
from sheets.characters.reading import sheet_of, traits_of
from sheets.characters.rules import TraitKey
from sheets.conditions.services import conditions_of, holding_tonight
from sheets.models import Character, Condition, Trait
from sheets.rolls.models import Roll
from sheets.rolls.rules import Standing


def standing_of(
    chronicle: Chronicle, character: Character, conditions: Iterable[Condition] | None = None
) -> Standing:
    held = list(conditions_of(chronicle, character) if conditions is None else conditions)
    return _standing(character, traits_of(character), held)


def standings_of(chronicle: Chronicle, characters: Sequence[Character]) -> dict[int, Standing]:
    """By id, in two queries."""
    # No row has id 0. It keeps the queries from being skipped, so that their number is fixed.
    ids = {0, *(each.pk for each in characters)}
    traits: dict[int, dict[TraitKey, int]] = defaultdict(dict)
    rated = Trait.objects.filter(character__in=ids, rating__gt=0)
    for pk, group, name, dots in rated.values_list("character_id", "group", "name", "rating"):
        traits[pk][group, name] = dots
    held = defaultdict(list)
    for condition in holding_tonight(chronicle).filter(character__in=ids).order_by("pk"):
        held[condition.character_id].append(condition)
    return {each.pk: _standing(each, traits[each.pk], held[each.pk]) for each in characters}


def _standing(character: Character, traits: dict[TraitKey, int], held: list[Condition]) -> Standing:
    return Standing(
        sheet=sheet_of(character, traits),
        blood=character.blood,
        willpower=character.willpower,
        path=character.path,
        v5_weakness=character.v5_weakness,
        frenzied=any(each.kind == FRENZY for each in held),
        changes=tuple(Part(each.label, each.amount, each.trait) for each in held if each.amount),
    )


def rolls_of(character: Character) -> QuerySet[Roll]:
    return Roll.objects.filter(character=character).exclude(outcome="")
