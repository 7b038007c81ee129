"""Who holds which office. Status reads this, so it imports nothing from status."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from chronicle.models import Member
from salon.offices.models import Decree, Tenure, Term
from sheets.models import Character


def held(chronicle_id: int) -> QuerySet[Term]:
    """Every term now running, with its holder. Some holders may be unrevealed."""
    terms = Term.objects.filter(chronicle_id=chronicle_id, tenure=Tenure.HELD)
    return terms.select_related("character").order_by("pk")


def seen(chronicle_id: int) -> QuerySet[Term]:
    """The terms that the court believes are running: it may not know that a holder is gone."""
    terms = Term.objects.filter(Q(tenure=Tenure.HELD) | Q(lingers=True), chronicle_id=chronicle_id)
    return terms.select_related("character").order_by("pk")


def terms_for(member: Member) -> QuerySet[Term]:
    """Every term, past or present, that she may know of."""
    terms = Term.objects.filter(chronicle_id=member.chronicle_id).exclude(tenure="")
    terms = member.readable(terms, Q(character__revealed=True) | Q(character__player=member))
    return terms.select_related("character")


def decrees_for(member: Member) -> QuerySet[Decree]:
    found = Decree.objects.filter(term__in=terms_for(member)).exclude(force="")
    public = Q(target=None) | Q(target__revealed=True) | Q(target__player=member)
    found = member.readable(found, public, "target")
    return found.select_related("term", "character", "target", "honour")


def holders(chronicle_id: int, office: str) -> list[Character]:
    return [term.character for term in held(chronicle_id).filter(office=office)]


def offices_of(character: Character) -> list[Term]:
    return list(held(character.chronicle_id).filter(character=character))


def holds(character: Character, offices: Collection[str]) -> bool:
    return held(character.chronicle_id).filter(character=character, office__in=offices).exists()


def register_terms(member: Member) -> QuerySet[Term]:
    """The running terms of every office that keeps the register of boons."""
    titles = member.chronicle.book.offices.titles
    keepers = [title for title, office in titles.items() if office.keeps_register]
    return held(member.chronicle_id).filter(office__in=keepers)


def keeps_register(member: Member) -> bool:
    """Whether a character whom she plays holds such an office."""
    return register_terms(member).filter(character__player=member).exists()
