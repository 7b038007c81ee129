"""Seating players, and dealing to them."""

import secrets
from collections.abc import Callable, Sequence

from django.db import transaction

from chronicle import clock
from chronicle.figures import counted
from chronicle.journal.writing import lock
from chronicle.models import Member
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from karma.auction.models import Auction, Move
from karma.auction.reading import bidders_for, seated, stock_of
from karma.auction.rules import bidding
from karma.auction.rules.deals import MOST_SEATS, Deal, dealt
from karma.auction.rules.state import Seat, Table
from karma.auction.services import check_ending, check_storyteller
from karma.cards.rules.deck import DECK, Card
from karma.chapters.models import Chapter
from karma.tokens.services import deal_to_newcomers
from sheets.models import Character

MOST_TABLES = 200


def shuffled() -> list[Card]:
    return secrets.SystemRandom().sample(list(DECK.values()), len(DECK))


def deal_table(
    storyteller: Member,
    chapter: Chapter,
    characters: Sequence[Character],
    deal: Deal,
    *,
    deck: Callable[[], Sequence[Card]] | None = None,
) -> Auction:
    """`characters` are in seat order, and the first opens. Each table has a deck of its own."""
    with transaction.atomic():
        chronicle = lock(storyteller.chronicle_id)
        check_storyteller(storyteller, "deals")
        check_ending(chronicle, chapter.pk)
        deal_to_newcomers(chronicle.pk)
        number = Auction.objects.filter(chapter=chapter).count() + 1
        if number > MOST_TABLES:
            raise Refusal(f"A chapter has at most {MOST_TABLES} tables.")
        table = Table(
            seats=_seats(storyteller, characters),
            cards=[card.key for card in dealt(deal, (deck or shuffled)())],
            pass_is_final=chronicle.book.auction.pass_is_final,
        )
        table, events = bidding.begin(bidding.with_stock(table, stock_of(table)))
        if table.over:
            raise Refusal(f"Nobody at table {number} has a token, so there is nothing to bid.")
        auction = Auction.objects.create(
            chronicle=chronicle,
            chapter=chapter,
            number=number,
            deal=str(deal),
            state=table.model_dump(mode="json"),
            dealt_by=storyteller,
            dealt_at=clock.now(),
        )
        auction.players.set([seat.player for seat in table.seats])
        Move.objects.create(
            auction=auction,
            actor=storyteller,
            at=auction.dealt_at,
            do="Deal",
            command={"method": deal.method, "number": deal.number, "major": deal.major},
            state=auction.state,
            events=[event.model_dump(exclude_defaults=True) for event in events],
        )
        said = f"{auction} is dealt {counted(len(table.cards), 'card')}."
        tell(
            Word(
                seat.player,
                f"{said} {'You open.' if place == table.turn else 'Take your seat.'}",
                storyteller.url("auction", auction.pk),
            )
            for place, seat in enumerate(table.seats)
            if seat.player != storyteller.pk
        )
    return auction


def _seats(storyteller: Member, characters: Sequence[Character]) -> list[Seat]:
    if not 1 <= len(characters) <= MOST_SEATS:
        raise Refusal(f"A table seats from 1 to {MOST_SEATS} players. Split a larger game.")
    fit = bidders_for(storyteller).in_bulk([each.pk for each in characters])
    busy = seated(storyteller.chronicle_id)
    seats: dict[int, Seat] = {}
    for given in characters:
        if not (her := fit.get(given.pk)) or her.player_id is None:
            raise Refusal(f"{given} cannot be seated. A seat is for a player's character in play.")
        if her.player_id in seats:
            raise Refusal(f"{her.player} has one seat, for one of her characters.")
        if her.player_id in busy:
            raise Refusal(f"{her.player} is at table {busy[her.player_id]}. Finish that first.")
        seats[her.player_id] = Seat(player=her.player_id, character=her.pk)
    return list(seats.values())
