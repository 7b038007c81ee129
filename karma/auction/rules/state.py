"""A table as it is stored. A field can never be renamed, and a new one needs a default."""

from typing import Literal

from pydantic import BaseModel

Ending = Literal["", "sold out", "no tokens", "declined", "ended"]


class Seat(BaseModel):
    player: int
    character: int
    # Both as they were last read from the ledger.
    tokens: int = 0
    out: bool = False

    def affords(self, amount: int) -> bool:
        return not self.out and self.tokens >= amount


class Bid(BaseModel):
    seat: int
    amount: int
    # The member of staff who made it for her.
    proxy: int | None = None


class Sale(Bid):
    card: str
    # Filled in once the sale has been journalled.
    prize: int | None = None


class Event(BaseModel):
    kind: str
    seat: int | None = None
    card: str = ""
    amount: int = 0
    by_staff: bool = False


class Table(BaseModel):
    # In order of play: each sits on the left of the one before.
    seats: list[Seat]
    # Only what was dealt. The rest of the deck is kept nowhere.
    cards: list[str]
    pass_is_final: bool = False
    # Changes whenever what may be done next does, and never comes back.
    stamp: int = 0
    turn: int = 0
    # The card on the block, and the bids for it, lowest first.
    lot: str = ""
    bids: list[Bid] = []
    # Those who have passed on the lot or, with no lot, on the chance to open.
    passed: list[int] = []
    # Those whose skipping has already been announced.
    skipped: list[int] = []
    sales: list[Sale] = []
    ending: Ending = ""

    @property
    def over(self) -> bool:
        return bool(self.ending)

    @property
    def unsold(self) -> list[str]:
        sold = {sale.card for sale in self.sales}
        return [card for card in self.cards if card not in sold]

    @property
    def least(self) -> int:
        return self.bids[-1].amount + 1 if self.bids else 1

    @property
    def legal_bids(self) -> range:
        seat = self.seats[self.turn]
        return range(0) if self.over or seat.out else range(self.least, seat.tokens + 1)

    def seat_of(self, player: int | None) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.player == player), None)
