"""Where this subject joins the acts and pages that span several."""

from django.db.models import Q
from django.urls import reverse

from chronicle.journal.writing import OpenEntry
from chronicle.members.access import STORYTELLERS
from chronicle.models import Member
from chronicle.notices.services import Word, tell
from chronicle.prepared import HERE, ME, Rows
from chronicle.written import written_once
from salon.ledger.models import Cession, Stage
from salon.ledger.services import open_offers
from salon.ledger.telling import sphere_query
from sheets.characters.models import GONE
from sheets.models import Character
from sheets.roster.naming import face, with_faces
from sheets.seats.reading import in_use
from sheets.waiting import Waiting, when

MOST = 20


def leave_play(entry: OpenEntry, character: Character) -> None:
    # Her ratings stay on her sheet, and fill no seat.
    for cession in entry.find(Cession, character=character, stage=Stage.OFFERED):
        entry.set(cession, "stage", Stage.LAPSED)
    # Offers to her stand for as long as her end is a secret: their lapsing would give it away.
    if character.announced:
        for cession in entry.find(Cession, heir=character, stage=Stage.OFFERED):
            _lose_heir(entry, cession, character)


def _lose_heir(entry: OpenEntry, cession: Cession, heir: Character) -> None:
    entry.set(cession, "stage", Stage.LAPSED)
    (giver,) = entry.load_all(Character, [cession.character_id])
    if giver.player_id and giver.player_id != entry.record.actor_id:
        text = f"{face(heir)} has left play, so {giver}'s offer of {cession} has lapsed."
        url = reverse("sphere", args=[entry.chronicle.slug]) + sphere_query(cession.sphere)
        tell([Word(giver.player_id, f"{text} She keeps the level.", url)])


def check_reversal(entry: OpenEntry) -> None:
    """An offer that would stand again lapses, if either has gone or its maker has made another."""
    for cession in entry.changed(Cession, "stage"):
        giver, heir = entry.load_all(Character, [cession.character_id, cession.heir_id])
        others = open_offers(giver, cession.sphere).exclude(pk=cession.pk)
        if cession.is_open and (giver.is_gone or others.exists()):
            entry.set(cession, "stage", Stage.LAPSED)
        elif cession.is_open and heir.is_gone and heir.announced:
            _lose_heir(entry, cession, heir)


@written_once
def _offered(member: Member) -> Rows:
    hers = Q(heir__player=member)
    if member.is_storyteller:
        hers |= Q(heir__player=None)
    offers = Cession.objects.filter(hers, chronicle_id=member.chronicle_id, stage=Stage.OFFERED)
    offers = member.sift(offers, "character", "heir", unless=Q(heir__player=member))
    offers = with_faces(offers.exclude(heir__state__in=GONE), "character", "heir")
    return offers.order_by("pk")[:MOST]


@when(Cession.objects.filter(heir__player=ME, stage=Stage.OFFERED))
@when(Cession.objects.filter(chronicle=HERE, heir__player=None, stage=Stage.OFFERED), STORYTELLERS)
def waiting_for(member: Member) -> list[Waiting]:
    if not in_use(member.chronicle):
        return []
    return [
        Waiting(
            f"{face(each.character)} offers to cede {each}",
            f"Will {each.heir} accept?",
            member.url("cession", each.pk),
        )
        for each in _offered(member)
    ]
