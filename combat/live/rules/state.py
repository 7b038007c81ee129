"""A scene of live-action challenges. Field names are stored with each step."""

from typing import Literal

from pydantic import BaseModel

from chronicle.refusal import Refusal
from chronicle.rulebooks.chapters.challenges import Category
from combat.tracker.rules.state import Fighter, Scene

Phase = Literal["declare", "main", "swiftness", "legerity", "offhand"]
Role = Literal["attacker", "defender"]
Sign = Literal["rock", "paper", "scissors", "bomb"]
Source = Literal["item", "specialisation", "discipline", "merit", "body", "fetish", "other"]
Reach = Literal["near", "scope", "electronics"]
Purpose = Literal["deed", "test", "majesty", "run", "notice", "resilience", "resistance"]
ROLES: tuple[Role, Role] = ("attacker", "defender")


def facing(role: Role) -> Role:
    return "defender" if role == "attacker" else "attacker"


class Plan(BaseModel):
    # One of the rulebook's actions, or a way of moving.
    deed: str
    target: str = ""
    steps: int = 0
    carrier: bool = False


class Declaration(BaseModel):
    main: Plan
    # What she does in Swiftness, in Legerity and with her off hand.
    extra: str
    off_hand: bool = False


class Slot(BaseModel):
    """One action's place in a phase."""

    id: str
    fighter: str
    plan: Plan
    own_count: int
    count: int
    # How many pre-emptions ahead of its count it stands.
    depth: int = 0
    done: bool = False
    # Her moment has begun, so she acts even if she is felled in it.
    assured: bool = False

    @property
    def place(self) -> tuple[int, int]:
        return self.count, self.depth


class Bonus(BaseModel):
    label: str
    amount: int
    source: Source


class Standing(BaseModel):
    kind: Literal["sect", "clan"]
    amount: int
    # Void, when it cannot count for a reason that its owner must not learn.
    answer: Literal["", "ignore", "unknown", "outsider", "void"] = ""


class Retest(BaseModel):
    source: str
    name: str
    tally: Literal["counted", "situational", "willpower"]


class Side(BaseModel):
    # Empty for the narrator's side of a static or simple test.
    fighter: str = ""
    number: int = 0
    ability: str = ""
    bid: str = ""
    # How many Traits she stands to lose.
    risks: int = 0
    steps: int = 0
    hand: int = 0
    under: int = 0
    bonuses: list[Bonus] = []
    standing: list[Standing] = []
    calls: list[str] = []
    # Right calls that her opponent could not pay for.
    unpaid: int = 0
    retests: list[Retest] = []
    # Situations past the one that gives a retest.
    situations: list[str] = []
    sign: Sign | None = None


class Outcome(BaseModel):
    winner: Role
    how: Literal["throw", "traits", "even", "power", "passes", "relented", "ruled"]


class Bout(BaseModel):
    """One attacker against the defender. A mob has several."""

    id: str
    stamp: str
    attacker: Side
    defender: Side
    # The action that it uses.
    slot: str = ""
    carrier: bool = False
    carrier_kind: str = ""
    thrown: bool = False
    # A side chose to relent, on what had been declared by then.
    conceded: bool = False
    # A tie whose totals wait for Status to be declared.
    tied: bool = False
    compared: bool = False
    outcome: Outcome | None = None
    # What stands again if the retest in hand is cancelled.
    earlier: Outcome | None = None
    accepted: bool = False

    def side(self, role: Role) -> Side:
        return self.attacker if role == "attacker" else self.defender

    @property
    def fighters(self) -> list[str]:
        return [side.fighter for side in (self.attacker, self.defender) if side.fighter]

    @property
    def awaits_a_throw(self) -> bool:
        return not (self.outcome or self.tied)

    @property
    def passed(self) -> bool:
        return bool(self.outcome and self.outcome.winner == "attacker")


class Challenge(BaseModel):
    id: str
    purpose: Purpose
    category: Category
    bouts: list[Bout]
    deed: str = ""
    reach: Reach = "near"
    simple: bool = False
    needs_a_win: bool = False
    # The blow that a test of Fortitude is against.
    blow: str = ""

    @property
    def stamp(self) -> str:
        return "".join(bout.stamp[-6:] for bout in self.bouts)


class Blow(BaseModel):
    """Damage that waits for her answer with Fortitude."""

    id: str
    fighter: str
    levels: dict[str, int]
    tried: list[str] = []


class Inkling(BaseModel):
    """A power has failed against her, and she may notice it."""

    id: str
    fighter: str
    against: int
    noticed: bool = False


class LiveScene(Scene):
    phase: Phase = "declare"
    declared: dict[str, Declaration] = {}
    last_declared: dict[str, Declaration] = {}
    slots: list[Slot] = []
    # A stack: a test of Majesty lies on the attack that waits for it.
    challenges: list[Challenge] = []
    blows: list[Blow] = []
    inklings: list[Inkling] = []
    # For this turn: who has Celerity, ignores her wounds or is under Aegis, and what each took.
    quick: list[str] = []
    steeled: list[str] = []
    shielded: list[str] = []
    taken: list[Blow] = []
    majestic: list[str] = []
    # Who has broken whose Majesty.
    defiant: list[tuple[str, str]] = []
    # When each Social or Mental challenge last failed, in seconds.
    failed: dict[str, int] = {}
    # A challenge by itself must not end while its people are still arriving.
    challenged: bool = False

    @property
    def challenge(self) -> Challenge | None:
        return self.challenges[-1] if self.challenges else None

    @property
    def busy(self) -> bool:
        return bool(self.challenges or self.blows)

    @property
    def pending(self) -> list[Slot]:
        waiting = (slot for slot in self.slots if not slot.done)
        return sorted(waiting, key=lambda slot: slot.place, reverse=True)

    @property
    def now(self) -> list[Slot]:
        pending = self.pending
        return [slot for slot in pending if slot.place == pending[0].place]

    def release(self, fighter: Fighter) -> None:
        bouts = [bout for challenge in self.challenges for bout in challenge.bouts]
        if any(fighter.id in bout.fighters for bout in bouts):
            raise Refusal(f"{fighter} is in a challenge. Settle it or call it off first.")
        if any(blow.fighter == fighter.id for blow in self.blows):
            raise Refusal(f"Damage is waiting for {fighter}. Let it land first.")
        self.slots = [slot for slot in self.slots if slot.fighter != fighter.id]
        self.inklings = [each for each in self.inklings if each.fighter != fighter.id]

    def wind_up(self) -> None:
        if self.challenges:
            raise Refusal("A challenge is open. Settle it or call it off first.")
        if self.blows:
            raise Refusal("Damage is waiting to land. Deal with that first.")
        self.slots, self.inklings, self.quick, self.majestic = [], [], [], []
        self.steeled, self.shielded = [], []

    def rewind(self) -> None:
        # The step that was undone may have shown a sign.
        for challenge in self.challenges:
            for bout in challenge.bouts:
                bout.attacker.sign = bout.defender.sign = None

    def recall(self, other: Scene) -> None:
        if isinstance(other, LiveScene):
            for key, when in other.failed.items():
                self.failed[key] = max(when, self.failed.get(key, 0))
