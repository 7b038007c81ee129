from django.db.models import Exists, OuterRef, Q, QuerySet

from chronicle.models import Chronicle
from sheets.blood.models import Keeping
from sheets.models import Trait
from sheets.people.models import Hold, Person


def people_of(chronicle: Chronicle) -> QuerySet[Person]:
    found = Person.objects.filter(chronicle=chronicle, active=True)
    return found.select_related("upkeep", "ghoul").order_by("pk")


def slipped(chronicle: Chronicle) -> QuerySet[Person]:
    """Those whose hold is not being kept up."""
    lost = slipping(purses=chronicle.has_holdings)
    return people_of(chronicle).filter(lost).select_related("character")


def slipping(*, purses: bool) -> Q:
    has_discipline = Trait.objects.filter(
        character=OuterRef("character"),
        group="disciplines",
        name=OuterRef("discipline"),
        rating__gt=0,
    )
    lost = Q(hold=Hold.VITAE) & ~Q(ghoul__state=Keeping.KEPT)
    lost |= Q(hold=Hold.DISCIPLINE) & Q(~Exists(has_discipline))
    if purses:
        unpaid = Q(upkeep=None) | Q(upkeep__monthly=0) | Q(character__purse__lt=0)
        lost |= Q(hold=Hold.SALARY) & unpaid
    return lost


def why_slipped(person: Person) -> str:
    if person.hold == Hold.VITAE:
        return "The blood has lapsed."
    if person.hold == Hold.DISCIPLINE:
        return f"She no longer has {person.discipline}."
    if person.upkeep and person.upkeep.monthly:
        return "Her purse is in arrears, so the salary goes unpaid."
    return "No salary is being paid."
