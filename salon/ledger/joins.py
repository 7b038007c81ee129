"""Where this subject joins the acts and pages that span several."""

from django.db.models import Q

from chronicle.journal.writing import OpenEntry
from chronicle.models import Member
from salon.ledger.models import Cession, Stage
from salon.ledger.services import open_offers
from sheets.characters.models import GONE
from sheets.models import Character
from sheets.roster.naming import face
from sheets.seats.reading import in_use
from sheets.waiting import Waiting

MOST = 20


def leave_play(entry: OpenEntry, character: Character) -> None:
    # Her ratings stay on her sheet, and fill no seat. Offers to her stay too: ending them would
    # tell of an end that may not be announced.
    for cession in Cession.objects.filter(character=character, stage=Stage.OFFERED):
        entry.set(cession, "stage", Stage.LAPSED)


def check_reversal(entry: OpenEntry) -> None:
    """An offer that would stand again lapses, if its maker has gone or has made another."""
    for cession in entry.changed(Cession, "stage"):
        (giver,) = entry.load_all(Character, [cession.character_id])
        others = open_offers(giver, cession.sphere).exclude(pk=cession.pk)
        if cession.is_open and (giver.is_gone or others.exists()):
            entry.set(cession, "stage", Stage.LAPSED)


def waiting_for(member: Member) -> list[Waiting]:
    if not in_use(member.chronicle):
        return []
    hers = Q(heir__player=member)
    if member.is_storyteller:
        hers |= Q(heir__player=None)
    offers = Cession.objects.filter(hers, chronicle_id=member.chronicle_id, stage=Stage.OFFERED)
    offers = offers.exclude(heir__state__in=GONE).select_related("character", "heir")
    return [
        Waiting(
            f"{face(each.character)} offers to cede {each}",
            f"Will {each.heir} accept?",
            member.url("cession", each.pk),
        )
        for each in offers.order_by("pk")[:MOST]
    ]
