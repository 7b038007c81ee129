"""Who holds which office. Status reads this, so it imports nothing from status."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from chronicle.models import Member
from chronicle.prepared import Rows
from chronicle.written import written_once
from salon.offices.models import Decree, Tenure, Term
from sheets.models import Character
from sheets.roster.naming import with_faces


def held(chronicle_id: int) -> QuerySet[Term]:
    """Every term now running, with its holder. Some holders may be unrevealed."""
    terms = Term.objects.filter(chronicle_id=chronicle_id, tenure=Tenure.HELD)
    return with_faces(terms, "character").order_by("pk")


def seen(chronicle_id: int) -> QuerySet[Term]:
    """The terms that the court believes are running: it may not know that a holder is gone."""
    terms = Term.objects.filter(Q(tenure=Tenure.HELD) | Q(lingers=True), chronicle_id=chronicle_id)
    return with_faces(terms, "character").order_by("pk")


def terms_for(member: Member) -> QuerySet[Term]:
    """Every term, past or present, that she may know of."""
    terms = Term.objects.filter(chronicle_id=member.chronicle_id).exclude(tenure="")
    terms = member.readable(terms, Q(character__revealed=True) | Q(character__player=member))
    return with_faces(terms, "character")


def decrees_for(member: Member) -> QuerySet[Decree]:
    found = Decree.objects.filter(term__in=terms_for(member)).exclude(force="")
    public = Q(target=None) | Q(target__revealed=True) | Q(target__player=member)
    found = member.readable(found, public, "target")
    return with_faces(found, "character", "target").select_related("term", "honour")


def holders(chronicle_id: int, office: str) -> list[Character]:
    return [term.character for term in held(chronicle_id).filter(office=office)]


def holds(character: Character, offices: Collection[str]) -> bool:
    return any(office in offices for office in _offices_of(character.pk))


@written_once
def _offices_of(character_id: int) -> Rows:
    terms = Term.objects.filter(character_id=character_id, tenure=Tenure.HELD)
    return terms.values_list("office", flat=True)


def register_terms(member: Member) -> QuerySet[Term]:
    """The running terms of every office that keeps the register of boons."""
    titles = member.chronicle.book.offices.titles
    keepers = [title for title, office in titles.items() if office.keeps_register]
    return held(member.chronicle_id).filter(office__in=keepers)
