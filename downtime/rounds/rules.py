"""The Rounds: what she rolls at a site, and what the roll does to the bank."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from chronicle.dice.rules import LOWEST_DIFFICULTY, Result
from chronicle.figures import Part, counted, long_date, total
from chronicle.rulebooks.schema import Rulebook
from sheets.characters.rules import Sheet, pool, rating

# Conditions that name a group, because Politics is both an Ability and a sphere.
GROUPS = {"merit": "merits", "flaw": "flaws", "influence": "influence"}


@dataclass(frozen=True, slots=True)
class Edge:
    when: Literal[
        "clan",
        "trait",
        "discipline",
        "background",
        "influence",
        "merit",
        "flaw",
        "acknowledged",
        "unacknowledged",
    ]
    why: str
    name: str = ""
    rating: int = 1
    dice: int = 0
    difficulty: int = 0

    @property
    def condition(self) -> str:
        if self.when in ("acknowledged", "unacknowledged"):
            return self.when.capitalize()
        if self.when in ("clan", "merit", "flaw"):
            return self.name
        return f"{self.name}{' Influence' if self.when == 'influence' else ''} {self.rating}"


@dataclass(frozen=True, slots=True)
class Door:
    """What a site's card says about rolling there."""

    attribute: str
    ability: str
    security: int
    edges: tuple[Edge, ...] = ()


@dataclass(frozen=True, slots=True)
class Plan:
    dice: tuple[Part, ...]
    difficulty: tuple[Part, ...]
    obstacle: str = ""


@dataclass(frozen=True, slots=True)
class Outing:
    """The night out that she is on. It lasts until she begins another, or the month ends."""

    # The month's first day.
    month: date
    allowance: tuple[Part, ...]
    number: int = 1
    # The rounds that she has made on it.
    made: int = 0

    @property
    def used(self) -> int:
        """The month's first is not spent until she rolls."""
        return self.number if self.made or self.number > 1 else 0

    @property
    def allowed(self) -> int:
        return total(self.allowance)

    @property
    def left(self) -> int:
        return max(self.allowed - self.used, 0)

    @property
    def returns(self) -> date:
        return month_of(self.month + timedelta(days=31))

    @property
    def obstacle(self) -> str:
        """Why she cannot begin another, if she cannot."""
        if not self.made:
            return "She has made no round on this night out, so another would gain her nothing."
        if not self.left:
            return f"She has used {self._all}. {self._more}"
        return ""

    @property
    def way_out(self) -> str:
        if self.left:
            return f"Try another site, or begin another night out: she has {self.left} left."
        return f"Try another site: she has used {self._all}. {self._more}"

    @property
    def _all(self) -> str:
        return f"her {counted(self.allowed, 'night')} out for {self.month:%B}"

    @property
    def _more(self) -> str:
        return f"More come on {long_date(self.returns)}, or a storyteller can grant her one."


def goes_by_nights_out(book: Rulebook) -> bool:
    return book.rounds.pace == "nights out"


def month_of(night: date) -> date:
    return night.replace(day=1)


def allowance(book: Rulebook, granted: int) -> tuple[Part, ...]:
    usual = Part("Each month", book.rounds.nights_out)
    return (usual, Part("Granted by a storyteller", granted)) if granted else (usual,)


def applies(book: Rulebook, sheet: Sheet, edge: Edge) -> bool:
    if edge.when == "clan":
        return sheet.clan == edge.name
    if edge.when in ("acknowledged", "unacknowledged"):
        return sheet.acknowledged == (edge.when == "acknowledged")
    if edge.when in GROUPS:
        return sheet.traits.get((GROUPS[edge.when], edge.name), 0) >= edge.rating
    return rating(book, sheet, edge.name).amount * book.edge_scale.get(edge.name, 1) >= edge.rating


def plan_round(
    book: Rulebook,
    sheet: Sheet,
    door: Door,
    *,
    earlier: int,
    on_notice: bool,
    outing: Outing | None = None,
) -> Plan:
    """Her pool and difficulty, after `earlier` rounds tonight or on this night out."""
    rules = book.rounds
    base = pool(book, sheet, door.attribute, door.ability)
    dice = list(base.dice)
    difficulty = [Part("The Rounds", rules.difficulty), Part("Security", door.security)]
    difficulty += base.difficulty
    for edge in door.edges:
        if applies(book, sheet, edge):
            label = f"{edge.condition}: {edge.why}"
            dice += [Part(label, edge.dice)] if edge.dice else []
            difficulty += [Part(label, edge.difficulty)] if edge.difficulty else []
    if on_notice:
        room = max(rules.notice_ceiling - total(difficulty), 0)
        difficulty.append(Part("The keeper is on notice", min(rules.notice_difficulty, room)))
    if earlier:
        label = f"Round {earlier + 1} {'of this night out' if outing else 'tonight'}"
        dice.append(Part(label, -earlier * rules.repeat_dice))
        difficulty.append(Part(label, earlier * rules.repeat_difficulty))
    if total(difficulty) < LOWEST_DIFFICULTY:
        lift = LOWEST_DIFFICULTY - total(difficulty)
        difficulty.append(Part(f"Never below {LOWEST_DIFFICULTY}", lift))
    way_out = "Try another site."
    if earlier:
        way_out = outing.way_out if outing else "Try another site, or wait for the night to turn."
    obstacle = base.obstacle
    if not obstacle and total(difficulty) >= rules.refused_at:
        obstacle = (
            f"This round would be at difficulty {total(difficulty)}, "
            f"and none is rolled at {rules.refused_at} or more. {way_out}"
        )
    elif not obstacle and total(dice) < 1:
        obstacle = f"This round would have no dice. {way_out}"
    return Plan(tuple(dice), tuple(difficulty), obstacle)


def bank_after(book: Rulebook, renown: int, banked: int, result: Result) -> int:
    if result.botch:
        return max(banked - book.rounds.renown[renown].thresholds[0], 0)
    return banked + result.successes


def notice_ends(book: Rulebook, tonight: date) -> date:
    """The first night on which the keeper has forgotten. Tonight counts as the first of them."""
    return tonight + timedelta(days=book.rounds.notice_nights)


def is_on_notice(ends: date | None, tonight: date) -> bool:
    return ends is not None and tonight < ends
