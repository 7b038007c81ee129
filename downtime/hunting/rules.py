"""The hunt: her manner, her dice, the difficulty and the take."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from chronicle.dice.rules import Odds, in_range, odds
from chronicle.figures import Part, counted, total
from chronicle.rulebooks.chapters.hunting import Predator, Reading, Rider
from chronicle.rulebooks.schema import Rulebook
from downtime.hunting.weeks import Week
from sheets.characters.rules import Sheet, blood_max, pool, rating, willpower_max

DICE, EASE = "dice", "ease"  # what blood can buy from a costly Discipline
WILDERNESS = "The wilderness"
WILD = "wild"  # stands for it in a form or an address, where a fief has its id
HOLDS_ONLY = "She holds only"  # stored in the working of past hunts
MANNERS = {"S": "By charm", "P": "By taking", "A": "On four legs"}
BAGGED = {"S": "By arrangement", "P": "By theft"}


@dataclass(frozen=True, slots=True)
class Way:
    """A manner, and the blood that it gets her."""

    manner: str
    blood: str
    own: bool = False

    @property
    def key(self) -> str:
        return f"{self.manner}-{self.blood}"

    @property
    def label(self) -> str:
        return (BAGGED.get(self.manner) if self.blood == "bagged" else "") or MANNERS[self.manner]


OPEN_TO_ALL = (Way("S", "living"), Way("P", "living"), Way("A", "animal"))


@dataclass(frozen=True, slots=True)
class Boost:
    discipline: str
    buys: str

    @property
    def key(self) -> str:
        return f"{self.buys}:{self.discipline}"


@dataclass(frozen=True, slots=True)
class Hunter:
    sheet: Sheet
    type: str
    blood: int = 0
    willpower: int = 0
    interrupted: bool = False
    week: Week = field(default_factory=Week)


@dataclass(frozen=True, slots=True)
class Ground:
    """A fief or the wilderness, as it stands for one hunter this week."""

    name: str
    difficulty: int
    fief_id: int | None = None
    crowds: bool = True
    others: int = 0
    domain: int = 0
    held: bool = False
    cards: tuple[Part, ...] = ()
    poaching: bool = False
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Plan:
    ground: Ground
    way: Way
    dice: tuple[Part, ...]
    difficulty: tuple[Part, ...]
    cost: int = 0
    obstacle: str = ""

    @property
    def count(self) -> int:
        return max(total(self.dice), 0)

    @property
    def target(self) -> int:
        return total(self.difficulty)

    @property
    def odds(self) -> Odds:
        return _odds(self.count, self.target)

    @property
    def chance(self) -> Fraction:
        """Of any success. It is a sum of fractions, and a page asks for it on every ground."""
        return _chance(self.count, self.target)

    @property
    def terms(self) -> str:
        """What she was shown, to be compared when she presses the button."""
        return f"{self.count}/{self.target}/{self.cost}/{self.ground.poaching:d}"


@dataclass(frozen=True, slots=True)
class Take:
    """What a hunt gives her. The parts add up to the blood that she keeps."""

    parts: tuple[Part, ...] = ()
    willpower: int = 0
    remarks: tuple[str, ...] = ()

    @property
    def blood(self) -> int:
        return total(self.parts)


_odds = lru_cache(maxsize=512)(odds)


@lru_cache(maxsize=512)
def _chance(dice: int, difficulty: int) -> Fraction:
    return _odds(dice, difficulty).success


def wilderness(book: Rulebook, others: int = 0) -> Ground:
    rules = book.hunting
    return Ground(WILDERNESS, rules.wilderness, crowds=rules.wilderness_has_crowds, others=others)


def row_for(book: Rulebook, name: str) -> Predator | None:
    wanted = name.casefold()
    return next((row for key, row in book.hunting.types.items() if key.casefold() == wanted), None)


def predator(book: Rulebook, name: str) -> Predator:
    return row_for(book, name) or book.hunting.unlisted


def depends_on(book: Rulebook, name: str) -> str:
    """The supply or flock of this type that staff can interrupt, if it has one."""
    needs = predator(book, name).needs
    return needs if needs in ("supply", "flock") else ""


def ways(book: Rulebook, name: str) -> list[Way]:
    """Her own ways of feeding, then the others."""
    row = predator(book, name)
    own = [Way(manner, row.blood, own=True) for manner in dict.fromkeys(row.manners)]
    return own + [way for way in OPEN_TO_ALL if all(way.key != each.key for each in own)]


def fits(letters: Sequence[str], way: Way) -> bool:
    return "G" in letters or way.manner in letters


def costly_for(book: Rulebook, sheet: Sheet, way: Way) -> list[Part]:
    """Her Disciplines that blood can bring to this way of hunting."""
    names = [name for name, letters in book.hunting.costly.items() if fits(letters, way)]
    held = [Part(name, rating(book, sheet, name).amount) for name in names]
    return [each for each in held if each.amount and book.hunting.costly_most]


def crowding(book: Rulebook, others: int, *, wild: bool = False) -> int:
    rules = book.hunting
    carries = rules.wilderness_carries if wild else rules.fief_carries
    return min(max(others + 1 - carries, 0) * rules.crowding, rules.crowding_most)


def plan_hunt(
    book: Rulebook,
    hunter: Hunter,
    ground: Ground,
    way: Way | None = None,
    boosts: Sequence[Boost] = (),
) -> Plan:
    """Her dice and difficulty. Whether the week allows the hunt is `weeks.wait`'s question."""
    return plan_hunts(book, hunter, [ground], way, boosts)[0]


def plan_hunts(
    book: Rulebook,
    hunter: Hunter,
    grounds: Sequence[Ground],
    way: Way | None = None,
    boosts: Sequence[Boost] = (),
) -> list[Plan]:
    """The same hunt on each of these grounds. Her own part in it is worked out once."""
    rules, sheet, row = book.hunting, hunter.sheet, predator(book, hunter.type)
    way = way or ways(book, hunter.type)[0]
    base = pool(book, sheet, row.attribute, row.ability)
    # Potence and Celerity join other pools by themselves, but a hunt only for blood.
    dice = [part for part in base.dice if part.label not in rules.costly]
    free = [rating(book, sheet, name) for name, letters in rules.free.items() if fits(letters, way)]
    if (best := max(free, key=lambda part: part.amount, default=None)) and best.amount:
        dice.append(best)
    difficulty: list[Part] = []
    if way.own and hunter.interrupted and depends_on(book, hunter.type):
        difficulty.append(Part(f"Her {row.needs} is interrupted", rules.interrupted))
    difficulty += _of_sheet(book, sheet, way)
    paid = f"for {rules.costly_blood} {book.words.blood}"
    for boost in boosts:
        if boost.buys == DICE:
            dots = rating(book, sheet, boost.discipline).amount
            dice.append(Part(f"{boost.discipline}, {paid}", dots))
        else:
            difficulty.append(Part(f"{boost.discipline}, {paid}", -rules.costly_difficulty))
    cost = len(boosts) * rules.costly_blood
    obstacles = (
        "" if sheet.vampire else book.words.put("Only a vampire hunts."),
        "" if hunter.type else "Choose her predator type first.",
        base.obstacle,
        _boost_obstacle(book, hunter, way, boosts),
        "She has no dice for this hunt. Heal first, or try another way." * (total(dice) < 1),
    )
    obstacle, plans = next(filter(None, obstacles), ""), []
    for ground in grounds:
        there = [*_of_ground(book, ground), *base.difficulty]
        if way.own and row.needs == "crowds" and not ground.crowds:
            there.append(Part("No crowds here", rules.no_crowds))
        held = in_range(there + difficulty, rules.lowest, rules.highest)
        plans.append(Plan(ground, way, tuple(dice), held, cost, obstacle))
    return plans


def _of_ground(book: Rulebook, ground: Ground) -> list[Part]:
    rules = book.hunting
    crowd = crowding(book, ground.others, wild=ground.fief_id is None)
    changes = (
        Part(f"Domain {ground.domain} here", -ground.domain * rules.domain),
        Part("She holds the fief", -rules.fief * ground.held),
        *ground.cards,
        Part(f"{counted(ground.others, 'other')} hunted here this week", crowd, "crowding"),
    )
    return [Part(ground.name, ground.difficulty), *(part for part in changes if part.amount)]


def _of_sheet(book: Rulebook, sheet: Sheet, way: Way) -> list[Part]:
    def bearing(group: str, readings: dict[str, Reading]) -> list[Part]:
        return [
            Part(f"{name} ({', '.join(each.letters)})", each.difficulty)
            for name, each in readings.items()
            if sheet.traits.get((group, name))
            and fits(each.letters, way)
            and (sheet.wounds.total or not each.injury)
        ]

    merits, most = bearing("merits", book.hunting.merits), book.hunting.merits_most
    if total(merits) < -most:
        merits.append(Part(f"Merits together give at most −{most}", -most - total(merits)))
    return merits + bearing("flaws", book.hunting.flaws)


def _boost_obstacle(book: Rulebook, hunter: Hunter, way: Way, boosts: Sequence[Boost]) -> str:
    if not boosts:
        return ""
    rules, names = book.hunting, [boost.discipline for boost in boosts]
    usable = {part.label for part in costly_for(book, hunter.sheet, way)}
    if unfit := [name for name in names if name not in usable]:
        return f"She cannot bring {unfit[0]} to a hunt {way.label.lower()}. Hunt without it."
    if len(set(names)) < len(names):
        return "A Discipline buys dice or difficulty, not both. Choose one."
    if len(names) > rules.costly_most:
        return f"One hunt takes at most {counted(rules.costly_most, 'costly Discipline')}."
    if (cost := len(names) * rules.costly_blood) > hunter.blood:
        return book.words.put(
            f"That takes {cost} blood, and she has {hunter.blood}. Hunt without it."
        )
    return ""


def capacity(book: Rulebook, sheet: Sheet) -> int:
    return blood_max(book, vampire=sheet.vampire, generation=sheet.generation, traits=sheet.traits)


def room(book: Rulebook, hunter: Hunter) -> int:
    return max(capacity(book, hunter.sheet) - hunter.blood, 0)


def riders(book: Rulebook, sheet: Sheet, way: Way) -> dict[str, Rider]:
    return {
        name: rider
        for name, rider in book.hunting.riders.items()
        if way.blood in rider.blood
        and (sheet.traits.get(("merits", name)) or sheet.traits.get(("flaws", name)))
    }


def take(book: Rulebook, hunter: Hunter, plan: Plan, successes: int) -> Take:
    """`hunter` is as she was before paying for any Discipline."""
    if successes < 1:
        return Take()
    rules, hers = book.hunting, riders(book, hunter.sheet, plan.way)
    each: int = getattr(rules.take, plan.way.blood)
    rolled = f"{counted(successes, 'success', 'successes')} on {plan.way.blood} blood"
    parts = [Part("A successful hunt", rules.take.base), Part(rolled, successes * each)]
    for name, rider in hers.items():
        if lost := successes - successes // rider.successes_for_one:
            parts.append(Part(name, -lost * each))
            successes -= lost
    for name, rider in hers.items():
        if change := total(parts) * rider.percent // 100 - total(parts):
            parts.append(Part(name, change))
    most = capacity(book, hunter.sheet)
    if (spilt := total(parts) - max(most - hunter.blood + plan.cost, 0)) > 0:
        parts.append(Part(f"{HOLDS_ONLY} {most}", -spilt))
    lacking = max(willpower_max(book, hunter.sheet.traits) - hunter.willpower, 0)
    earned = rules.willpower if plan.way.own and not hunter.week.heartened else 0
    remarks = tuple(f"{name}: {rider.remark}" for name, rider in hers.items() if rider.remark)
    return Take(tuple(parts), min(earned, lacking), remarks)
