from datetime import date

from django.db.models import QuerySet

from chronicle.models import Chronicle, System
from chronicle.prepared import Rows
from chronicle.written import written_once
from downtime.models import Bank, NightsOut, Round, Site
from downtime.rounds import rules
from downtime.rounds.rules import Door, Edge, Outing, Plan, is_on_notice, plan_round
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
    return rounds_by(character.pk)


def rounds_by(character_id: int) -> QuerySet[Round]:
    return Round.objects.filter(character_id=character_id).exclude(outcome="")


def month_for(chronicle: Chronicle, character: Character) -> NightsOut:
    """Unsaved, if nothing has been begun or granted this month."""
    which = {"character": character, "month": rules.month_of(chronicle.night)}
    return NightsOut.objects.filter(**which).first() or NightsOut(**which)


def outing_of(chronicle: Chronicle, character: Character) -> Outing | None:
    """None where rounds are nightly."""
    if not rules.goes_by_nights_out(chronicle.book):
        return None
    hers = month_for(chronicle, character)
    made = standing_rounds(character).filter(night__gte=hers.month, night_out=hers.number).count()
    return Outing(hers.month, rules.allowance(chronicle.book, hers.granted), hers.number, made)


def rounds_tonight(chronicle: Chronicle, character: Character) -> int:
    """The rounds that weigh on her next: tonight's, or those of her night out."""
    if outing := outing_of(chronicle, character):
        return outing.made
    return len(_made_on(character.pk, chronicle.night))


@written_once
def _made_on(character_id: int, night: date) -> Rows:
    return rounds_by(character_id).filter(night=night).values_list("pk")


def idle(character: Character) -> str:
    """Why she cannot go about the town, if she cannot."""
    if character.state == State.IN_PLAY:
        return ""
    state = character.get_state_display().lower()
    return f"{character} is {state}. A storyteller can bring her back into play."


def next_round(
    chronicle: Chronicle,
    character: Character,
    sheet: Sheet,
    site: Site,
    bank: Bank | None,
    outing: Outing | None = None,
) -> Plan:
    """`outing` saves loading hers again, or asks about one that she has yet to begin."""
    outing = outing or outing_of(chronicle, character)
    plan = plan_round(
        chronicle.book,
        sheet,
        door_of(chronicle, site),
        earlier=outing.made if outing else rounds_tonight(chronicle, character),
        on_notice=bool(bank and is_on_notice(bank.notice_until, chronicle.night)),
        outing=outing,
    )
    return Plan(plan.dice, plan.difficulty, idle(character) or plan.obstacle)
