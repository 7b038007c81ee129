"""Whom she can aim an action at, without a refusal telling her what the ledger would not."""

from chronicle.models import Chronicle
from salon.actions import reading
from salon.actions.rules import Verb
from salon.ledger import reading as ledger
from sheets.models import Character
from sheets.seats.reading import holders


def targets(chronicle: Chronicle, character: Character, sphere: str) -> dict[int, tuple[str, str]]:
    """The true and the public name of each whom the ledger names to her, or whom she traced."""
    if not character.is_played:
        known = [each for each in holders(chronicle, sphere) if each.character_id != character.pk]
    else:
        known = ledger.nameable(chronicle, character, sphere)
    traced = reading.clues_of(character).filter(sphere=sphere, actor__revealed=True)
    # Whether one whom she traced still holds the sphere is not hers to learn here.
    return {
        clue.actor_id: (clue.actor.name, clue.actor.public_name)
        for clue in traced.exclude(solves=None).select_related("actor")
    } | {each.character_id: (each.name, each.public_name) for each in known}


def objection(
    chronicle: Chronicle, character: Character, sphere: str, verb: Verb, target: Character
) -> str:
    if target.pk in targets(chronicle, character, sphere):
        return ""
    if verb == Verb.LEND and _may_be_a_holder(chronicle, character, sphere):
        return ""
    return (
        f"She knows of no holder of {sphere} by that name. Choose one whom the ledger names "
        "to her, or whom she has traced."
    )


def _may_be_a_holder(chronicle: Chronicle, character: Character, sphere: str) -> bool:
    """A friend may have told her of a seat that the ledger hides. A wrong guess wastes the loan."""
    if not character.is_played:
        return False
    if not ledger.reads(chronicle, character):
        return True
    hidden = ledger.hidden(chronicle)
    others = (each for each in holders(chronicle, sphere) if each.character_id != character.pk)
    return any(not (each.paid and ledger.is_named(each, hidden)) for each in others)
