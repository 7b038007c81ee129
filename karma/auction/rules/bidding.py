"""The auction as a state machine: `step(table, command)` gives the next table and its events."""

from pydantic import BaseModel

from chronicle.figures import counted
from chronicle.refusal import Refusal
from karma.auction.rules.state import Bid, Ending, Event, Sale, Seat, Table


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("The table has moved on, so that did nothing. Look again.")


class Tap(BaseModel):
    """What someone asks for. `stamp` is that of the table as she saw it."""

    stamp: int


class Turn(Tap):
    """Taken by whoever is next, or by `proxy` for her."""

    proxy: int | None = None


class Open(Turn):
    card: str
    amount: int


class Raise(Turn):
    amount: int


class Pass(Turn):
    # Why staff passed for her, where the house rules forbid it.
    overrule: str = ""


class End(Tap):
    pass


class Recount(BaseModel):
    """What the ledger says now, seat by seat, and which prizes it has taken back."""

    seats: list[Seat]
    reversed: list[int] = []


Command = Open | Raise | Pass | End | Recount


def begin(table: Table) -> tuple[Table, list[Event]]:
    table, events = table.model_copy(deep=True), [Event(kind="dealt", amount=len(table.cards))]
    _call(table, 0, events)
    return table, events


def step(table: Table, command: Command) -> tuple[Table, list[Event]]:
    table = table.model_copy(deep=True)
    events: list[Event] = []
    if isinstance(command, Recount):
        _recount(table, command, events)
        return table, events
    if command.stamp != table.stamp:
        raise Stale
    if table.over:
        raise Refusal("This auction is over.")
    table.stamp += 1
    if isinstance(command, End):
        _end(table, "ended", events)
        return table, events
    if isinstance(command, Pass):
        table.passed.append(table.turn)
        kind = "passed" if table.lot else "declined to open"
        events.append(Event(kind=kind, seat=table.turn, by_staff=bool(command.proxy)))
    else:
        _bid(table, command, events)
    _call(table, table.turn + 1, events)
    return table, events


def restored(earlier: Table, now: Table) -> Table:
    """For an undo. A tap that was drawn for the earlier table stays stale."""
    return earlier.model_copy(update={"stamp": now.stamp + 1}, deep=True)


def with_stock(table: Table, stock: Recount) -> Table:
    """The same moment of play, with the stacks and sales that the ledger has now."""
    sales = [sale for sale in table.sales if sale.prize not in stock.reversed]
    return table.model_copy(update={"seats": stock.seats, "sales": sales}, deep=True)


def _bid(table: Table, command: Open | Raise, events: list[Event]) -> None:
    if isinstance(command, Open):
        if table.lot:
            raise Refusal("A card is on the block already. Raise, or pass.")
        if command.card not in table.unsold:
            raise Refusal("Choose one of the cards that are on the table.")
        table.lot = command.card
    elif not table.lot:
        raise Refusal("No card is on the block. Open one, or pass the chance.")
    if command.amount < table.least:
        rule = "A raise must beat the high bid" if table.bids else "No card is sold for nothing"
        raise Refusal(f"{rule}. Bid at least {table.least}, or pass.")
    if command.amount not in table.legal_bids:
        held = counted(table.seats[table.turn].tokens, "token")
        raise Refusal(f"Nobody can bid more than she holds, which is {held}. Bid less, or pass.")
    if not (table.bids and table.pass_is_final):
        table.passed = []
    table.bids.append(Bid(seat=table.turn, amount=command.amount, proxy=command.proxy))
    events.append(
        Event(
            kind="opened" if isinstance(command, Open) else "raised",
            seat=table.turn,
            card=table.lot,
            amount=command.amount,
            by_staff=bool(command.proxy),
        )
    )


def _call(table: Table, first: int, events: list[Event]) -> None:
    """Give the turn to the next who can act, from `first` round. With nobody, sell or end."""
    if not table.unsold:
        return _end(table, "sold out", events)
    if not any(seat.affords(1) for seat in table.seats):
        return _end(table, "no tokens", events)
    count = len(table.seats)
    for place in ((first + n) % count for n in range(count)):
        seat = table.seats[place]
        if place in table.passed or (table.bids and place == table.bids[-1].seat):
            continue
        if seat.affords(table.least):
            table.turn = place
            return None
        if place not in table.skipped:
            table.skipped.append(place)
            kind = "out" if seat.out else "short"
            events.append(Event(kind=kind, seat=place, amount=seat.tokens))
    return _sell(table, events) if table.lot else _end(table, "declined", events)


def _sell(table: Table, events: list[Event]) -> None:
    high = table.bids[-1]
    table.seats[high.seat].tokens -= high.amount
    table.sales.append(Sale(card=table.lot, **high.model_dump()))
    events.append(Event(kind="sold", seat=high.seat, card=table.lot, amount=high.amount))
    _clear(table)
    _call(table, high.seat + 1, events)


def _clear(table: Table) -> None:
    table.lot, table.bids, table.passed, table.skipped = "", [], [], []


def _end(table: Table, ending: Ending, events: list[Event]) -> None:
    _clear(table)
    table.ending = ending
    events.append(Event(kind=ending))


def _recount(table: Table, stock: Recount, events: list[Event]) -> None:
    events += [
        Event(kind="returned", seat=sale.seat, card=sale.card, amount=sale.amount)
        for sale in table.sales
        if sale.prize in stock.reversed
    ]
    counted_again = with_stock(table, stock)
    table.seats, table.sales = counted_again.seats, counted_again.sales
    if table.ending == "sold out" and table.unsold:
        table.ending = "ended"
    if table.over:
        return
    if table.bids and not table.seats[(high := table.bids[-1]).seat].affords(high.amount):
        # The others bid against her, so none of them is held to it.
        events.append(Event(kind="void", seat=high.seat, card=table.lot, amount=high.amount))
        first = table.bids[0].seat
        _clear(table)
    elif not table.seats[table.turn].affords(table.least):
        first = table.turn
    else:
        return
    table.stamp += 1
    _call(table, first, events)
