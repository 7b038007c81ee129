"""Where this subject joins the acts and pages that span several."""

from chronicle.journal.writing import OpenEntry
from chronicle.members.access import STORYTELLERS
from chronicle.models import Member
from chronicle.prepared import HERE, ME, Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from sheets.items import cards
from sheets.items.catalogue import check_name
from sheets.items.models import Answer, Item, ItemOffer, Requisition, Ware
from sheets.items.reading import offers_to_answer, open_offers, open_requests
from sheets.models import Character
from sheets.roster.naming import FACE, name_for, with_faces
from sheets.waiting import Sources, Waiting, when

MOST = 50


def leave_play(entry: OpenEntry, character: Character) -> None:
    """Offers made to her wait for the announcement: their lapsing would give her end away."""
    for request in entry.find(Requisition, open_requests, character=character):
        entry.set(request, "answer", Answer.LAPSED.value)
    cards.bequeath(entry, character, None)


def check_reversal(entry: OpenEntry) -> None:
    for ware in entry.changed(Ware, "name"):
        check_name(ware)
    for item in entry.changed(Item):
        if not item.held:
            cards.lapse_offers(entry, item=item)
        elif item.character and item.character.is_gone and not item.is_a_name:
            raise Refusal(
                f"{item.character} has left play, so she cannot hold {item}. "
                "Reverse her ending first."
            )
    for request in entry.changed(Requisition):
        if request.answer == Answer.WAITING:
            _check_reopened_request(request)
    for offer in entry.changed(ItemOffer):
        if offer.answer == Answer.WAITING:
            _check_reopened_offer(offer)


def _check_reopened_request(request: Requisition) -> None:
    her = request.character
    if her.is_gone:
        raise Refusal(f"{her} has left play, so she cannot be waiting for {request}.")
    if open_requests(request.chronicle_id).filter(character=her, ware=request.ware).count() > 1:
        raise Refusal(f"{her} has asked for {request} again since. Decline that request first.")


def _check_reopened_offer(offer: ItemOffer) -> None:
    if not offer.item.held:
        raise Refusal(f"{offer.character} no longer holds {offer}. Reverse that change first.")
    if open_offers(offer.chronicle_id).filter(item=offer.item).count() > 1:
        raise Refusal(f"{offer} has been offered again since. That offer must be withdrawn first.")


@written_once
def _offered(member: Member) -> Rows:
    offers = offers_to_answer(member).select_related(None).select_related("item", "character", "to")
    return offers.only("item__name", "to__name", *(f"character__{each}" for each in FACE))[:MOST]


@when(open_offers(HERE).filter(to__player=ME))
@when(open_offers(HERE).filter(to__player=None), STORYTELLERS)
def _offers(member: Member) -> list[Waiting]:
    return [
        Waiting(
            f"{offer.to} is offered {offer}",
            f"By {name_for(member, offer.character)}",
            member.url("items", offer.to_id),
        )
        for offer in _offered(member)
    ]


@written_once
def _requested(member: Member) -> Rows:
    return with_faces(member.sift(open_requests(member.chronicle_id)), "character")[:MOST]


@when(open_requests(HERE), STORYTELLERS)
def _requests(member: Member) -> list[Waiting]:
    if not member.is_storyteller:
        return []
    return [
        Waiting(
            f"{request.character} asks for {request}",
            f"Access {request.ware.access}, by {request.way}" if request.way else "Exotica",
            member.url("requisition", request.pk),
        )
        for request in _requested(member)
    ]


waiting_for = Sources(_offers, _requests)
