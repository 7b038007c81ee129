"""What has happened, turn by turn, and what she has been shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from heritage.cards.rules.wording import text_of
from heritage.engine.rules.state import Event
from heritage.engine.rules.telling import told
from heritage.table.sitting import Sitting

# What nearly every turn does, and the boards show anyway.
ROUTINE = {
    "marker",
    "resist",
    "slip",
    "draw",
    "pay",
    "envoy",
    "oust",
    "pick",
    "name",
    "flip",
    "bid",
}
# Her own arming is no news to her.
UNSAID = {"turn", "arm", "ask", "disarm"}


@dataclass
class Turn:
    seat: int | None
    heading: str
    lines: list[str] = field(default_factory=list)
    headlines: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Glimpse:
    heading: str
    # Each card's name, gems and text.
    cards: list[tuple[str, Sequence[str], str]]


def _said(at: Sitting, event: Event) -> str:
    line = told(at.box, at.state, event, at.addressed)
    return f"Y{line[1:]}" if line.startswith("you ") else line


def turns(at: Sitting, events: Sequence[Event]) -> list[Turn]:
    """The last two rounds, oldest first. The last may have nothing in it yet."""
    starts = [n for n, event in enumerate(events) if event.kind == "turn"]
    shown = 2 * len(at.state.seats)
    found = [Turn(None, "The deal")]
    for event in events[starts[-shown] if len(starts) >= shown else 0 :]:
        if event.kind == "turn" and event.seat is not None:
            found.append(Turn(event.seat, f"Round {event.n}: {at.addressed[event.seat]}"))
        elif event.kind == "scored":
            found.append(Turn(None, "After the last round"))
        if event.kind not in UNSAID and (line := _said(at, event)):
            found[-1].lines.append(line)
            if event.kind not in ROUTINE:
                found[-1].headlines.append(line)
    return found


def since_hers(at: Sitting, log: Sequence[Turn]) -> list[Turn]:
    """Others' turns since her own last ended. For an onlooker, the last round."""
    missed: list[Turn] = []
    for turn in reversed(log[-len(at.state.seats) - 1 :]):
        if at.place is not None and turn.seat == at.place:
            if turn is not log[-1]:
                break
        elif turn.headlines:
            missed.insert(0, turn)
    return missed


def glimpses(at: Sitting, events: Sequence[Event]) -> list[Glimpse]:
    """Her last look at each rival's hand, and at the deck."""
    last: dict[int | None, Glimpse] = {}
    when = ""
    for event in events:
        if event.kind == "turn":
            when = f", in round {event.n}"
        elif event.kind in ("look", "foresee") and event.seen:
            what = "The deck, from the top" if event.rival is None else at.names[event.rival]
            what += "" if event.rival is None else "'s hand"
            last[event.rival] = Glimpse(what + when, [_glimpsed(at, key) for key in event.seen])
    return list(last.values())


def _glimpsed(at: Sitting, key: str) -> tuple[str, Sequence[str], str]:
    if scheme := at.box.schemes.get(key):
        return scheme.name, scheme.needs, text_of(scheme)
    return at.title(key), at.gems(key) if key in at.box.people else (), ""


def status_gained(at: Sitting, events: Sequence[Event]) -> dict[str, list[str]]:
    """By card, what this game has done for her."""
    gained: dict[str, list[str]] = {}
    for event in events:
        if event.kind in ("elevate", "boon"):
            gained.setdefault(event.card, []).append(_said(at, event))
    return gained
