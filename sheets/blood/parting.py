"""What becomes of her ties of blood when she leaves play."""

from collections.abc import Iterable

from django.db.models import Q

from chronicle.journal.display import Stored
from chronicle.journal.writing import OpenEntry
from sheets.blood.ghouls import ON_HER_LIST, let_go
from sheets.blood.giving import waiting_offers
from sheets.blood.models import Answer, BloodOffer, Bond, Ghoul, Keeping
from sheets.models import Character


def settle_her_own(entry: OpenEntry, character: Character) -> None:
    """Only what leaves no line in another character's history."""
    _withdraw(entry, giver=character)
    unsheeted = entry.find(Ghoul, domitor=character, sheet=None, state__in=ON_HER_LIST)
    let_go(entry, unsheeted, Keeping.RELEASED)


def cut_ties(entry: OpenEntry, character: Character) -> None:
    """Other players see these change, so they stand until her end is announced."""
    bonds = Bond.objects.filter(Q(thrall=character) | Q(regnant=character), steps__gt=0)
    for bond in entry.load_all(Bond, bonds.values_list("pk", flat=True)):
        entry.set(bond, "steps", 0)
    _withdraw(entry, taker=character)
    ghouls = Ghoul.objects.filter(Q(domitor=character) | Q(sheet=character), state__in=ON_HER_LIST)
    let_go(entry, entry.load_all(Ghoul, ghouls.values_list("pk", flat=True)), Keeping.RELEASED)


def _withdraw(entry: OpenEntry, **side: Character) -> None:
    for offer in entry.find(BloodOffer, waiting_offers, **side):
        entry.set(offer, "state", Answer.WITHDRAWN.value)


def with_true_names(lines: Iterable[Stored]) -> list[Stored]:
    """For staff to read. The stored lines hold only a public face, since players read those."""
    return [line._replace(label=_true_label(line)) for line in lines]


def _true_label(line: Stored) -> str:
    if line.subject == Bond.subject:
        regnant = Bond.objects.get(pk=line.subject_id).regnant
        return f"{Bond.tracked[line.field].label} to {regnant.name}"
    if line.subject == Ghoul.subject and (sheet := Ghoul.objects.get(pk=line.subject_id).sheet):
        return f"{sheet.name}: {Ghoul.tracked[line.field].label}"
    return line.label
