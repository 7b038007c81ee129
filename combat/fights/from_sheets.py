"""Sheets as a fight reads them. The sheet is the truth, so it is read before every step."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from chronicle.figures import Part, total
from chronicle.models import Chronicle
from combat.fights.armoury import gear_of
from combat.tracker.rules.state import Body, Down, Fighter, Identity, Scene
from salon.status.reading import standings_of
from sheets.beast.models import FRENZY, Peril
from sheets.blood.reading import BOOST, STAKED, UNCONSCIOUS, body_of
from sheets.blood.rules import with_mortals
from sheets.conditions.services import holding_tonight
from sheets.models import Character, Condition, State, Trait
from sheets.spent.services import METTLE, RENEWED
from sheets.vitals.services import DYING

MARKED = "marked"


def arrivals(chronicle: Chronicle, characters: Sequence[Character]) -> list[tuple[Identity, Body]]:
    traits, conditions = defaultdict(list), defaultdict(list)
    for row in Trait.objects.filter(character__in=characters, rating__gt=0).order_by("pk"):
        traits[row.character_id].append(row)
    for each in holding_tonight(chronicle).filter(character__in=characters):
        conditions[each.character_id].append(each)
    found = [
        (_identity(her), _body(chronicle, her, traits[her.pk], conditions[her.pk]))
        for her in characters
    ]
    if chronicle.book.combat:
        carried = gear_of(chronicle, characters)
        for her, (_, body) in zip(characters, found, strict=True):
            body.gear = carried.get(her.pk, [])
    if chronicle.book.challenges:
        pooled = chronicle.book.status.temporary
        for (_, body), standing in zip(found, standings_of(characters), strict=True):
            body.status = (standing.temporary or 0) if pooled else standing.permanent
    return found


def bring_up_to_date(chronicle: Chronicle, scene: Scene) -> list[Fighter]:
    """Returns those who had changed."""
    known = {each.who.character_id: each for each in scene.fighters if not each.is_extra}
    if not known:
        return []
    changed, characters = [], list(Character.rows_of(chronicle.pk).filter(pk__in=known))
    for who, body in arrivals(chronicle, characters):
        her = known[who.character_id]
        if (her.who, her.body) != (who, body):
            her.who, her.body = who, body
            changed.append(her)
    return changed


def _identity(her: Character) -> Identity:
    face = her.public_name if her.revealed else ""
    return Identity(name=her.name, face=face, character_id=her.pk, player_id=her.player_id)


def _body(
    chronicle: Chronicle, her: Character, traits: Sequence[Trait], conditions: Sequence[Condition]
) -> Body:
    blood = body_of(her, conditions, {(row.group, row.name): row.rating for row in traits})
    frenzies = [each for each in conditions if each.kind == FRENZY]
    changing = [each for each in conditions if each.amount and each.kind != BOOST]
    body = Body.model_validate(
        {
            "kind": str(her.kind),
            "clan": her.clan,
            "claimed_clan": her.claimed_clan,
            "generation": her.generation,
            "blood": her.blood,
            "willpower": her.willpower,
            "wounds": her.wounds,
            "raised": dict(blood.raised),
            "frenzied": blood.frenzied,
            "fleeing": any(each.label.startswith(Peril.FEAR.label) for each in frenzies),
            "prolonged": any(not each.for_the_scene for each in frenzies),
            "staked": any(each.kind == STAKED for each in conditions),
            "path": her.path,
            "v5_weakness": her.v5_weakness,
            "changes": [Part(c.label, c.amount, c.trait) for c in changing],
            "with_mortals": total(with_mortals(chronicle.book, blood)),
            "mettle": next((each.trait for each in conditions if each.kind == METTLE), ""),
            "renewed": [each.trait for each in conditions if each.kind == RENEWED],
            "marks": [each.label for each in conditions if each.kind == MARKED],
            "down": _down(her, (each.kind for each in conditions)),
        }
    )
    for row in traits:
        body.traits.setdefault(row.group, {})[row.name] = row.rating
        if row.spent:
            body.spent.setdefault(row.group, {})[row.name] = min(row.spent, row.rating)
    return body


def _down(her: Character, conditions: Iterable[str]) -> Down:
    kinds = set(conditions)
    if her.is_gone:
        return "gone"
    if DYING in kinds:
        return "death"
    if her.state == State.TORPOR:
        return "torpor"
    return "unconscious" if UNCONSCIOUS in kinds else ""
