from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from chronicle.models import Member
from karma.auction.models import Auction, Move
from karma.auction.rules.bidding import Recount
from karma.auction.rules.state import Seat, Table
from karma.cards.models import Prize
from karma.chapters.models import Chapter
from sheets.characters.models import GONE
from sheets.characters.reading import characters_for
from sheets.models import Character
from sheets.purchases.chips import held_by_requests
from sheets.tokens.reading import tokens_held


def unfinished(chapter: Chapter) -> bool:
    return Auction.objects.filter(chapter=chapter, over=False).exists()


def tables_for(me: Member, chapter: Chapter) -> QuerySet[Auction]:
    """Every table for staff, and for a player those that she sits at. Each is at url `auction`."""
    tables = Auction.objects.filter(chronicle=me.chronicle_id, chapter=chapter).order_by("number")
    return tables if me.is_staff else tables.filter(players=me)


def auction_or_404(me: Member, pk: int) -> Auction:
    """Any member may watch any table."""
    rows = Auction.objects.select_related("chapter")
    auction = get_object_or_404(rows, chronicle=me.chronicle_id, pk=pk)
    auction.chronicle = auction.chapter.chronicle = me.chronicle
    return auction


def table_of(row: Auction | Move) -> Table:
    return Table.model_validate(row.state)


def standing(auction: Auction) -> QuerySet[Move]:
    """The moves that have not been undone, newest first."""
    return Move.objects.filter(auction=auction, undone_by=None).order_by("-pk")


def seated(chronicle_id: int) -> dict[int, int]:
    """For each player at an unfinished table, its number."""
    going = Auction.objects.filter(chronicle=chronicle_id, over=False)
    return dict(going.values_list("players", "number"))


def bidders_for(me: Member) -> QuerySet[Character]:
    """The characters whom she could seat."""
    played = characters_for(me).filter(player__active=True, visiting=False)
    return played.exclude(state__in=GONE).select_related("player")


def stock_of(table: Table) -> Recount:
    """What each is free to bid now. A seat is out once its player and character have parted."""
    held = tokens_held(seat.player for seat in table.seats)
    promised = held_by_requests(seat.player for seat in table.seats)
    theirs = Character.objects.filter(pk__in=[seat.character for seat in table.seats])
    here = set(
        theirs.filter(player__active=True).exclude(state__in=GONE).values_list("player", "pk")
    )
    # A high bid came before any request filed since, so filing one cannot withdraw it.
    staked = {table.seats[bid.seat].player: bid.amount for bid in table.bids[-1:]}

    def free(player: int) -> int:
        has = held.get(player, 0)
        return max(has - promised.get(player, 0), min(has, staked.get(player, 0)))

    seats = [
        Seat(
            player=seat.player,
            character=seat.character,
            tokens=free(seat.player),
            out=(seat.player, seat.character) not in here,
        )
        for seat in table.seats
    ]
    undone = Prize.objects.filter(pk__in=[sale.prize or 0 for sale in table.sales] or [0], stage="")
    return Recount(seats=seats, reversed=list(undone.values_list("pk", flat=True)))


def name_for(me: Member | None, character: Character, place: int) -> str:
    """What this reader, or the shared screen, may call whoever sits at `place`."""
    if me and (character.player_id == me.pk or me.oversees(character.pk)):
        return character.name
    return character.public_name if character.revealed else f"Seat {place + 1}"
