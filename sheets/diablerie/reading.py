from django.db.models import QuerySet
from django.http import Http404

from chronicle.models import Chronicle, Line, Member
from chronicle.prepared import Rows
from chronicle.rulebooks.schema import Rulebook
from chronicle.written import written_once
from sheets.characters.reading import sheet_of
from sheets.diablerie import spoils
from sheets.diablerie.models import Diablerie, Moment
from sheets.diablerie.rules import DRAINING, Facts, Step
from sheets.models import Character, State
from sheets.rolls.reading import standings_of
from sheets.rolls.rules import Ask, Plan, Standing, plan_roll

PHYSICAL = "physical"


def diableries_by(character: Character) -> QuerySet[Diablerie]:
    hers = Diablerie.objects.filter(character=character).exclude(step="")
    return hers.select_related("victim").order_by("-pk")


def diablerie_or_404(member: Member, pk: int) -> Diablerie:
    if not (found := _diablerie(member, pk)):
        raise Http404
    rite: Diablerie = found[0]
    return rite


@written_once
def _diablerie(member: Member, pk: int) -> Rows:
    kept = Diablerie.objects.filter(chronicle_id=member.chronicle_id, pk=pk).exclude(step="")
    return member.sift(kept, "character", "victim").select_related("character", "victim")


@written_once
def latest_moments(rite_id: int) -> Rows:
    return Moment.objects.filter(diablerie=rite_id).exclude(text="").order_by("-pk")[:100]


def health_left(book: Rulebook, victim: Character) -> int:
    """Every box that bashing alone fills, or nothing does, and then the step into torpor."""
    if victim.state == State.TORPOR:
        return 0
    return max(len(book.health) - victim.lethal - victim.aggravated, 0) + 1


def is_helpless(book: Rulebook, victim: Character) -> bool:
    return victim.state == State.TORPOR or victim.wounds.total >= len(book.health)


def interruption(book: Rulebook, rite: Diablerie) -> str:
    """Why the draining cannot go on as things now stand, if it cannot."""
    if rite.step not in DRAINING:
        return ""
    if rite.character.state == State.TORPOR:
        return f"{rite.character} is in torpor."
    if is_helpless(book, rite.victim) or _ruled_helpless(rite):
        return ""
    return f"{rite.victim} is no longer helpless."


def _ruled_helpless(rite: Diablerie) -> bool:
    """The override that began it holds until the victim's state next changes."""
    birth = Line.objects.filter(subject=Diablerie.subject, subject_id=rite.pk, born__isnull=False)
    ruling = birth.filter(entry__override=True).first()
    states = Line.objects.filter(
        subject=Character.subject, subject_id=rite.victim_id, field="state"
    )
    standing = states.filter(entry__reverses=None, entry__reversal=None)
    return ruling is not None and not standing.filter(pk__gt=ruling.pk).exists()


def terms_of(book: Rulebook, rite: Diablerie) -> str:
    # An interruption changes what breaking off does, so a page drawn without it is stale.
    return f"{rite.turn}/interrupted" if interruption(book, rite) else str(rite.turn)


def facts_of(chronicle: Chronicle, attacker: Character, victim: Character) -> Facts:
    return facts_from(chronicle.book, attacker, victim, standings_of(chronicle, [attacker, victim]))


def facts_from(
    book: Rulebook, attacker: Character, victim: Character, both: dict[int, Standing]
) -> Facts:
    usual = book.characters.usual_generation
    her, them = both[attacker.pk], both[victim.pk]
    title = book.group[PHYSICAL].title
    stamina = {(PHYSICAL, name) for name in book.diablerie.stamina_traits}
    return Facts(
        attacker_traits=her.sheet.total(PHYSICAL) + her.change_to(title),
        attacker_generation=attacker.generation or usual,
        victim_traits=them.sheet.total(PHYSICAL) + them.change_to(title),
        victim_stamina=sum(them.sheet.traits.get(key, 0) for key in stamina),
        victim_generation=victim.generation or usual,
        victim_blood=victim.blood,
        victim_health=health_left(book, victim),
    )


def soul_roll(book: Rulebook, attacker: Standing) -> Plan:
    return plan_roll(book, attacker, Ask("Strength", difficulty=book.diablerie.difficulty))


def offer_of(book: Rulebook, rite: Diablerie) -> spoils.Offer | None:
    if rite.step == Step.PRIZE:
        return spoils.prize(book, rite.result, sheet_of(rite.character), sheet_of(rite.victim))
    if rite.step == Step.PRICE:
        return spoils.price(book, rite.result, sheet_of(rite.character))
    return None


def may_study(book: Rulebook, rite: Diablerie) -> list[str]:
    """What the victim knew that only texts can pass on."""
    known = sheet_of(rite.victim).traits if rite.step == Step.DONE else {}
    return [name for name in book.diablerie.studied if ("disciplines", name) in known]
