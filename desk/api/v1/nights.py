from datetime import date, datetime

from django.db import transaction
from django.shortcuts import get_object_or_404
from ninja import Query
from pydantic import BaseModel, Field

from chronicle.members.access import STORYTELLERS
from chronicle.models import Entry
from desk.api.operations import Call, Operations
from desk.api.v1.shapes import Body, Day, Page, Paging, Ref, Sum, summed
from downtime import tasks
from downtime.models import TurnOrder
from downtime.night import cards, orders, reading, reckoning
from sheets.characters.reading import played_by

operations = Operations("Nights")


class Night(BaseModel):
    id: int = Field(description="Also the id of its entry in the journal.")
    first: date
    last: date = Field(description="Later than `first` if time was skipped.")
    turned_at: datetime


class Card(BaseModel):
    character_id: int
    name: str
    net_cents: Sum | None = Field(description="Null where the chronicle kept no purses.")
    purse_cents: int | None
    blood: int | None
    blood_spent: int
    wounded: bool
    waking: str = Field(description="In words.")
    feeding: list[str] = Field(description="What her standing orders did, or will do.")


class TurnPreview(Page[Card]):
    night: date
    wounded_ids: list[int] = Field(description="All whom the turn would wound, on any page.")


class Skipping(Paging):
    skip_to: Day | None = None


class NewTurn(Body):
    night: Day = Field(description="The night to settle. Any but tonight is refused.")
    skip_to: Day | None = None
    wounded_ids: list[Ref] = Field(
        [], max_length=5000, description="From the preview. Wounding anyone else is refused."
    )


class Turn(BaseModel):
    id: int
    night: date
    skip_to: date | None
    state: str = Field(description="waiting, done or refused.")
    night_id: int | None = Field(description="Once it is done.")
    refusal: str | None


def _night(entry: Entry) -> Night:
    return Night(id=entry.pk, first=entry.night, last=entry.detail["last"], turned_at=entry.at)


def _card(card: cards.Card) -> Card:
    return Card(
        character_id=card.character_id,
        name=card.name,
        net_cents=None if card.parts is None else summed(card.parts),
        purse_cents=None if card.parts is None else card.purse,
        blood=card.blood,
        blood_spent=card.blood_spent,
        wounded=card.is_hurt,
        waking=card.waking_words,
        feeding=card.meal.words if card.meal else [],
    )


def _turn(order: TurnOrder) -> Turn:
    return Turn(
        id=order.pk,
        night=order.night,
        skip_to=order.skip_to,
        state="waiting" if order.waiting else "refused" if order.refusal else "done",
        night_id=order.entry_id,
        refusal=order.refusal or None,
    )


@operations.get("/nights")
def list_nights(request: Call, query: Query[Paging]) -> Page[Night]:
    """The settled nights that stand. Newest first."""
    rows = reading.nights_of(request.member.chronicle_id)
    return Page[Night].of(query.of(rows, newest_first=True), _night)


@operations.get("/nights/{night_id}/cards")
def list_cards(request: Call, night_id: int, query: Query[Paging]) -> Page[Card]:
    """Her own characters' cards, or for staff everyone's."""
    me = request.member
    entry = get_object_or_404(reading.nights_of(me.chronicle_id), pk=night_id)
    lines = reading.card_lines(me, list(played_by(me).values_list("pk", flat=True)), [entry.pk])
    rows, cursor = query.of(lines.values_list("pk", "entry_id", "character_id", "after", "detail"))
    (night,) = reading.with_cards([entry], [row[1:] for row in rows])
    return Page[Card].of((night.cards, cursor), _card)


@operations.get("/turns/preview", STORYTELLERS)
def preview_turn(request: Call, query: Query[Skipping]) -> TurnPreview:
    """The cards that turning tonight would post, short of the dice of those who will hunt."""
    me = request.member
    every = reckoning.preview(me.chronicle, skip_to=query.skip_to)
    hers = [card for card in every if me.oversees(card.character_id)]
    shown, cursor = query.among(hers, lambda card: card.character_id)
    return TurnPreview(
        items=[_card(card) for card in shown],
        next_cursor=cursor,
        night=me.chronicle.night,
        wounded_ids=[card.character_id for card in hers if card.is_hurt],
    )


@operations.post("/turns", STORYTELLERS)
def turn_night(request: Call, body: NewTurn) -> Turn:
    """Order the turn. A worker carries it out, so read it again until it has stopped waiting."""
    placed = orders.place(
        request.member, body.night, skip_to=body.skip_to, warned_of=body.wounded_ids
    )
    transaction.on_commit(lambda: tasks.hurry(placed.pk), robust=True)
    return _turn(placed)


@operations.get("/turns/{turn_id}", STORYTELLERS)
def get_turn(request: Call, turn_id: int) -> Turn:
    return _turn(get_object_or_404(TurnOrder, chronicle=request.member.chronicle, pk=turn_id))
