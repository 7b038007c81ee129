"""What the phones saw. The database is checked against this."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from threading import Event

MOST_ACTS = 20_000

# What a phone knows, before sending, of the row that its act will leave.
Mark = tuple[object, ...]


class Kind(StrEnum):
    ROUND = "Make a round"
    HUNT = "Hunt"
    ASK = "Ask for a trait"
    APPROVE = "Approve a trait"
    BUY = "Buy equipment"
    SCENE = "Start a fight"
    TAP = "Tap in a fight"
    CONFIRM = "Confirm a blow"
    ORDER = "Order a night"


class Outcome(StrEnum):
    ACKNOWLEDGED = "Acknowledged"
    REFUSED = "Refused"
    UNANSWERED = "Unanswered"


@dataclass
class Act:
    kind: Kind
    member: int
    key: str
    mark: Mark
    outcome: Outcome = Outcome.UNANSWERED
    # The row's id, where the answer names it.
    row: int | None = None
    sendings: int = 0
    # What a refusal said.
    why: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.mark} by member {self.member}, key {self.key}"


@dataclass
class Record:
    """Shared by every phone's thread, so it is only ever added to."""

    acts: list[Act] = field(default_factory=list)
    acknowledged: list[Kind] = field(default_factory=list)
    # The port of each form that is on its way, by key.
    in_flight: dict[str, int] = field(default_factory=dict)
    # The seconds that each answered request took.
    waits: list[float] = field(default_factory=list)
    # The method of each request that was told that the database is away or busy.
    turned_away: list[str] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)
    # Begin nothing new.
    closing: Event = field(default_factory=Event)
    # Resend nothing, either.
    abandoned: Event = field(default_factory=Event)

    def add(self, act: Act) -> None:
        self.acts.append(act)
        if len(self.acts) >= MOST_ACTS:
            self.closing.set()

    def kinds_since(self, count: int) -> Counter[Kind]:
        return Counter(self.acknowledged[count:])
