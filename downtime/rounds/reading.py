from django.db.models import QuerySet

from chronicle.models import Chronicle, System
from downtime.models import Bank, Round, Site
from downtime.rounds.rules import Door, Edge, Plan, is_on_notice, plan_round
from sheets.characters.rules import Sheet
from sheets.models import Character, State


def door_of(chronicle: Chronicle, site: Site) -> Door:
    influence = System.INFLUENCE in chronicle.systems
    edges = tuple(Edge(**edge) for edge in site.edges if influence or edge["when"] != "influence")
    return Door(site.attribute, site.ability, site.security, edges)


def bank_owner(character: Character) -> dict[str, int]:
    """Whose bank her next round goes to."""
    if character.coterie_id:
        return {"coterie_id": character.coterie_id}
    return {"character_id": character.pk}


def bank_of(character: Character, site: Site) -> Bank | None:
    return site.banks.filter(**bank_owner(character)).first()


def standing_rounds(character: Character) -> QuerySet[Round]:
    return Round.objects.filter(character=character).exclude(outcome="")


def rounds_tonight(chronicle: Chronicle, character: Character) -> int:
    return standing_rounds(character).filter(night=chronicle.night).count()


def idle(character: Character) -> str:
    """Why she cannot go about the town, if she cannot."""
    if character.state == State.IN_PLAY:
        return ""
    state = character.get_state_display().lower()
    return f"{character} is {state}. A storyteller can bring her back into play."


def next_round(
    chronicle: Chronicle, character: Character, sheet: Sheet, site: Site, bank: Bank | None
) -> Plan:
    plan = plan_round(
        chronicle.book,
        sheet,
        door_of(chronicle, site),
        earlier=rounds_tonight(chronicle, character),
        on_notice=bool(bank and is_on_notice(bank.notice_until, chronicle.night)),
    )
    return Plan(plan.dice, plan.difficulty, idle(character) or plan.obstacle)
