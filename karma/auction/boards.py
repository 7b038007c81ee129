"""The live part of a table's pages, drawn once for each audience."""

from copy import copy
from dataclasses import dataclass, replace
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse

from chronicle.models import Member, Role
from chronicle.push.publishing import Update, publish
from karma.auction.models import Auction
from karma.auction.reading import name_for, standing, stock_of, table_of
from karma.auction.rules.bidding import with_stock
from karma.auction.rules.deals import worth
from karma.auction.rules.state import Event
from karma.auction.rules.telling import step_told
from karma.cards.models import Prize, PrizeStage
from karma.cards.reading import useless
from karma.cards.rules.choices import ONLY_HER_WORD
from karma.cards.rules.deck import DECK, Card
from karma.cards.rules.wording import text_of
from karma.chapters.models import Stage
from sheets.characters.reading import may_play
from sheets.models import Character
from sheets.purchases.chips import held_by_requests

ONLOOKER, SCREEN = "onlooker", "screen"
MOVES_SHOWN = 12
# Beyond these, a large stack is offered only whole.
BIDS_OFFERED = 30


@dataclass(frozen=True)
class Shown:
    """A dealt card, as one reader sees it."""

    card: Card
    text: str
    flag: str = ""
    winner: str = ""
    price: int = 0
    apply_at: str = ""
    mine: bool = False
    refunded: bool = False

    @property
    def is_useless(self) -> bool:
        """One that her word would unlock is not, since she can give that as she applies it."""
        return bool(self.flag) and not self.flag.startswith(ONLY_HER_WORD)


@dataclass(frozen=True)
class Place:
    number: int
    name: str
    tokens: int
    bid: int
    note: str
    won: list[Card]
    to_act: bool
    mine: bool
    high: bool


def address(auction: Auction, name: str = "auction") -> str:
    return reverse(name, args=[auction.chronicle.slug, auction.pk])


def audience_of(me: Member) -> str:
    return f"{'staff' if me.is_staff else 'player'}{me.pk}"


class Board:
    def __init__(self, auction: Auction) -> None:
        self.auction, self.book = auction, auction.chronicle.book
        stored = table_of(auction)
        stock = stock_of(stored)
        if stored.over:
            # A finished table keeps the stacks that it ended with.
            stock.seats = stored.seats
        self.table = table = with_stock(stored, stock)
        rows = Character.every_row_of(auction.chronicle_id)
        found = rows.in_bulk([seat.character for seat in table.seats])
        self.characters = [found[seat.character] for seat in table.seats]
        self.moves = list(standing(auction).defer("state")[:MOVES_SHOWN])
        won = Prize.objects.filter(pk__in=[sale.prize or 0 for sale in table.sales] or [0])
        self.stages = dict(won.values_list("pk", "stage"))
        self.promised = {} if table.over else held_by_requests(s.player for s in table.seats)
        self.texts = {key: text_of(self.book, DECK[key]) for key in table.cards}
        self._flags: dict[int, dict[str, str]] = {}

    def _flag(self, characters: list[Character]) -> None:
        """Weighing the cards is most of the work, so a page does it for one bidder alone."""
        unweighed = [her for her in characters if her.pk not in self._flags]
        if unweighed and not self.table.over:
            cards = [DECK[key] for key in self.table.unsold]
            self._flags |= useless(self.auction.chapter, unweighed, cards)

    def html(self, me: Member | None) -> str:
        return render_to_string("karma/auction/board.html", self._context(me))

    def screen(self) -> str:
        return render_to_string("karma/auction/screen_board.html", self._context(None))

    def everyone(self) -> Update:
        self._flag(self.characters)
        parts = {ONLOOKER: self.html(None), SCREEN: self.screen()}
        members = Member.objects.filter(chronicle=self.auction.chronicle_id, active=True)
        players = [seat.player for seat in self.table.seats]
        for member in members.exclude(role=Role.PLAYER) | members.filter(pk__in=players):
            parts[audience_of(member)] = self.html(member)
            if member.is_staff and member.pk in players:
                playing = copy(member)
                playing.view_as_player()
                parts[audience_of(playing)] = self.html(playing)
        return Update(self.auction.version, parts)

    def _context(self, me: Member | None) -> dict[str, Any]:
        table = self.table
        mine = table.seat_of(me.pk) if me else None
        names = [name_for(me, her, place) for place, her in enumerate(self.characters)]
        my_turn = not table.over and table.turn == mine
        runs = bool(me and me.runs_scenes)
        may_bid = bool(me and not table.over and self._may_bid(me, my_turn))
        cards = self._cards(me, names, table.turn if may_bid else mine)
        said = [step_told((Event(**each) for each in move.events), names) for move in self.moves]
        places = [self._place(place, name, mine) for place, name in enumerate(names)]
        # Clockwise from her own seat, which is nearest.
        places = places[mine or 0 :] + places[: mine or 0]
        aside = max(len(places) // 2 - 1, 0)
        last = next((n for n, move in enumerate(self.moves) if move.actor_id), None)
        may_undo = (
            last is not None
            and self.moves[last].do != "Deal"
            and (self.auction.chapter.stage == Stage.ENDING or not table.over)
        )
        legal = table.legal_bids if may_bid else range(0)
        return {
            "here": address(self.auction),
            "deal": self.auction.deal,
            "table": table,
            "call": self._call(names, my_turn),
            "latest": " ".join(next(filter(None, said), [])),
            "log": [line for lines in said for line in reversed(lines)],
            "overruled": [why for move in self.moves if (why := move.command.get("overrule"))]
            if me and me.oversees(*(her.pk for her in self.characters))
            else [],
            "near": places[len(places) - aside :] + places[:1],
            "far": places[1 : len(places) - aside],
            "cards": list(cards.values()),
            "spread": [cards[key] for key in table.unsold if key != table.lot],
            "lot": cards.get(table.lot),
            "high": table.bids and {"name": names[table.bids[-1].seat], "bid": table.least - 1},
            "to_apply": [each for each in cards.values() if each.apply_at and each.mine],
            "worth": worth(map(DECK.__getitem__, table.cards), self.book.auction.major_worth),
            "promised": self.promised.get(me.pk, 0) if me else 0,
            "my_turn": my_turn,
            "next": names[table.turn],
            "bids": sorted({*legal[:BIDS_OFFERED], *legal[-1:]}),
            "may_pass": not table.over and (runs or (may_bid and my_turn)),
            "storyteller": bool(me and me.is_storyteller),
            "last": said[last][0] if last is not None and may_undo else "",
        }

    def _may_bid(self, me: Member, my_turn: bool) -> bool:
        if my_turn:
            return me.role != Role.AUDITOR
        return me.is_storyteller and me.oversees(self.characters[self.table.turn].pk)

    def _cards(self, me: Member | None, names: list[str], bidder: int | None) -> dict[str, Shown]:
        """`bidder` is the seat whose private flags this reader is shown."""
        her = None if bidder is None or self.table.seats[bidder].out else self.characters[bidder]
        self._flag([her] if her else [])
        flags = self._flags.get(her.pk, {}) if her else {}
        cards = {
            key: Shown(DECK[key], text, flags.get(key, "")) for key, text in self.texts.items()
        }
        for sale in self.table.sales:
            winner, stage = self.characters[sale.seat], self.stages.get(sale.prize or 0)
            url, slug = "", self.auction.chronicle.slug
            if me and stage == PrizeStage.WON and may_play(me, winner):
                url = reverse("prize", args=[slug, sale.prize])
            cards[sale.card] = replace(
                cards[sale.card],
                winner=names[sale.seat],
                price=sale.amount,
                apply_at=url,
                mine=bool(me and winner.player_id == me.pk),
                refunded=stage == PrizeStage.REFUNDED,
            )
        return cards

    def _place(self, place: int, name: str, mine: int | None) -> Place:
        table, seat = self.table, self.table.seats[place]
        bid = max((each.amount for each in table.bids if each.seat == place), default=0)
        high = bool(table.bids) and table.bids[-1].seat == place
        to_act = not table.over and table.turn == place
        notes = {
            "": table.over,
            "Not bidding": seat.out,
            "High bid": high,
            "To bid" if table.lot else "To open": to_act,
            "Passed": place in table.passed,
            "Cannot afford": not seat.affords(table.least),
        }
        return Place(
            number=place + 1,
            name=name,
            tokens=max(seat.tokens - bid, 0),
            bid=bid,
            note=next((note for note, holds in notes.items() if holds), ""),
            won=[DECK[sale.card] for sale in table.sales if sale.seat == place],
            to_act=to_act,
            mine=place == mine,
            high=high,
        )

    def _call(self, names: list[str], my_turn: bool) -> str:
        table = self.table
        if table.over:
            return "The auction is over"
        if my_turn:
            return "Your turn to raise or pass" if table.lot else "Your turn to open a card"
        return f"{names[table.turn]} to {'raise or pass' if table.lot else 'open a card'}"


def tell_everyone(auction: Auction) -> None:
    publish(address(auction, "auction_stream"), lambda: Board(auction).everyone())
