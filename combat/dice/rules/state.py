"""A fight with dice. Field names are stored with each step."""

from typing import Literal

from pydantic import BaseModel

from chronicle.refusal import Refusal
from combat.tracker.rules.state import Fighter, Gear, Scene
from sheets.rolls.rules import Plan

PRONE, KISSED = "Prone", "In the Kiss"


class Intent(BaseModel):
    """What she has in mind, so that each attack can show its pool before she chooses it."""

    target: str = ""
    # Further targets of a strafe.
    others: list[str] = []
    yards: int | None = None
    rounds: int = 2
    called: str = ""
    position: str = ""
    scope: bool = False
    specialty: str = ""
    # For an action that is no attack.
    attribute: str = ""
    ability: str = ""
    difficulty: int = 6
    # Her next roll takes a success for a point of Willpower.
    will: bool = False


class Bonds(BaseModel):
    name: str
    difficulty: int
    needed: int
    gained: int = 0
    # Once a roll has been secret, so is the count.
    secret: bool = False
    # Whose restraint it is, and its key, so that she has it back if it is undone.
    owner: str = ""
    gear: str = ""


class Footing(BaseModel):
    """How she stands in the fight."""

    die: int = 0
    rating: int = 0
    intent: Intent = Intent()
    # Since her own turn last began.
    actions: int = 0
    attacks: int = 0
    stance: Literal["", "defence", "healing", "busy"] = ""
    # The round in which each was paid for. It lasts until her turn in a later round.
    paid: dict[str, int] = {}
    # The round in which she last used each of those that come once a turn.
    used: dict[str, int] = {}
    # 2 from a tackle until her next turn, and 1 during that turn. 3 is both.
    off_balance: int = 0
    aimed_at: str = ""
    aimed: int = 0
    cover: str = ""
    fighting: list[str] = []
    # The narrator's count of those who are on her, in place of the tracker's.
    enemies: int | None = None
    # Whom her next action could bite, and from whom she is drinking.
    opening: str = ""
    feeding: str = ""
    bonds: Bonds | None = None
    lent: list[Gear] = []
    dropped: list[str] = []
    # Restraints that are on someone, or broken, and so cannot be picked up.
    spent: list[str] = []
    # Whose stake is in her heart, and its key.
    staked_by: tuple[str, str] | None = None
    wielding: str = ""
    # None until it is decided, when she has on the best that she owns.
    worn: str | None = None
    loaded: dict[str, int] = {}

    @property
    def initiative(self) -> tuple[int, int]:
        return self.die + self.rating, self.rating


class Grip(BaseModel):
    holder: str
    victim: str
    kind: Literal["clinch", "hold"]

    def other_than(self, her: Fighter) -> str:
        return self.victim if self.holder == her.id else self.holder

    def is_hold_by(self, her: Fighter) -> bool:
        return self.kind == "hold" and self.holder == her.id


class Roll(BaseModel):
    fighter: str
    title: str
    plan: Plan
    # Real dice may be entered before the roll is read.
    faces: list[int] | None = None
    real: bool = False
    successes: int | None = None
    botch: bool = False


class Mark(BaseModel):
    """One target of an attack."""

    id: str
    fighter: str
    answered: bool = False
    defence: Roll | None = None
    net: int = 0
    harm: str = ""
    damage: Roll | None = None
    soak: Roll | None = None
    balance: list[Roll] = []
    rolled: bool = False
    # She has paid for Fortitude, which stands if the narrator has it rolled again.
    braced: bool = False
    # What will apply when the narrator confirms it.
    hit: bool = False
    levels: int = 0
    effects: list[str] = []


class Exchange(BaseModel):
    id: str
    stamp: str
    stage: Literal["defence", "damage", "confirm"] = "defence"
    title: str
    # Empty for a hazard.
    attacker: str = ""
    manoeuvre: str = ""
    gear: Gear | None = None
    called: str = ""
    attack: Roll | None = None
    marks: list[Mark]
    secret: bool = False
    # For damage that is not rolled: its levels, and the difficulty to soak them.
    burns: int = 0
    soak_at: int = 0

    @property
    def fighters(self) -> list[str]:
        return [id for id in (self.attacker, *(mark.fighter for mark in self.marks)) if id]


class Dread(BaseModel):
    """A provocation that she has yet to master."""

    id: str
    fighter: str
    peril: Literal["rage", "fear"]
    cause: str
    level: int
    successes: int = 0
    # The round in which she must next roll.
    due: int = 0
    # Once a roll has been secret, so are the count and the round.
    secret: bool = False


class DiceScene(Scene):
    footings: dict[str, Footing] = {}
    turn: str = ""
    acted: list[str] = []
    grips: list[Grip] = []
    exchange: Exchange | None = None
    dreads: list[Dread] = []
    extras_defend: bool = False

    def footing(self, her: Fighter) -> Footing:
        # Not `setdefault`, which would build one on every call.
        if her.id not in self.footings:
            self.footings[her.id] = Footing()
        return self.footings[her.id]

    @property
    def order(self) -> list[Fighter]:
        return sorted(self.present, key=lambda her: self.footing(her).initiative, reverse=True)

    def grips_of(self, her: Fighter) -> list[Grip]:
        return [grip for grip in self.grips if her.id in (grip.holder, grip.victim)]

    def part(self, grip: Grip) -> None:
        self.grips.remove(grip)
        for one, other in ((grip.holder, grip.victim), (grip.victim, grip.holder)):
            footing = self.footing(self.fighter(one))
            if footing.opening == other:
                footing.opening = footing.feeding = ""

    def release(self, fighter: Fighter) -> None:
        if self.exchange and fighter.id in self.exchange.fighters:
            raise Refusal(f"{fighter} is in an exchange. Finish it or call it off first.")

    def wind_up(self) -> None:
        if self.exchange:
            raise Refusal("An exchange is open. Finish it or call it off first.")
        self.turn, self.dreads = "", []
