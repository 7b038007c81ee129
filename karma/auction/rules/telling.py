"""What happened at a table, in words. The reader's names for the seats are passed in."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from chronicle.figures import counted, listed
from karma.auction.rules.state import Event
from karma.cards.rules.deck import DECK

ENDINGS = {
    "sold out": "Every card is sold.",
    "no tokens": "No tokens remain.",
    "declined": "Nobody opens another card.",
    "ended": "The storyteller ends the auction.",
}
LINES = ENDINGS | {
    "dealt": "The deal is {cards}.",
    "opened": "{who} opens {card} at {amount}.",
    "raised": "{who} raises to {amount}.",
    "passed": "{who} passes.",
    "declined to open": "{who} passes the chance to open.",
    "short": "{who} has {tokens} and is skipped.",
    # It gives no cause, since an ending may be a secret.
    "out": "{who} is not bidding and is skipped.",
    "sold": "{who} wins {card} for {tokens}.",
    "void": "{who} cannot pay {amount} now, so {card} goes back.",
    "returned": "The sale of {card} to {who} is reversed.",
}
# More than these, skipped together, are counted and not named.
MOST_NAMED = 3


def step_told(events: Iterable[Event], names: Sequence[str]) -> list[str]:
    """One step's lines. A high bid can skip the whole table, which takes one line."""
    lines = []
    for kind, run in groupby(events, key=lambda event: event.kind):
        alike = list(run)
        if kind == "short" and len(alike) > 1:
            who = [names[event.seat or 0] for event in alike]
            many = listed(who) if len(who) <= MOST_NAMED else f"{len(who)} players"
            lines.append(f"{many} have too few tokens and are skipped.")
        else:
            lines += [told(event, names) for event in alike]
    return lines


def told(event: Event, names: Sequence[str]) -> str:
    who = "" if event.seat is None else names[event.seat]
    return LINES[event.kind].format(
        who=f"{who}, through staff," if event.by_staff else who,
        card=DECK[event.card].name if event.card else "",
        amount=event.amount,
        cards=counted(event.amount, "card"),
        tokens=counted(event.amount, "token") if event.amount else "no tokens",
    )
