"""Standing orders: what is done for a vampire who wakes hungry."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from hashlib import sha256

from chronicle.dice.rules import odds
from chronicle.rulebooks.schema import Rulebook
from downtime.hunting.rules import Ground, Hunter, Plan, Way, crowding, plan_hunts, room, ways
from downtime.hunting.weeks import herd_left, wait
from sheets.characters.rules import Sheet, rating

# A town with less ground than this to choose from spares none.
FEWEST_LEFT = 5
NEVER_PICKED = "Her orders name no ground, so she goes where her odds are best."
GROUND_GONE = "Her ground is no longer part of the town, so she goes where her odds are best."
DESPERATE = "She is nearly dry, so she leaves her own ground for better odds."
NO_TYPE = "She has no predator type yet, so she hunts with her best pool, and for no Willpower."


@dataclass(frozen=True, slots=True)
class Orders:
    followed: bool
    level: int
    # With neither a fief nor the wilderness, ground is chosen for her each night.
    fief_id: int | None = None
    wilderness: bool = False
    # Whether she leaves the ground that she picked when she is nearly dry.
    roams: bool = True
    manner: str = ""

    @property
    def picked(self) -> bool:
        return self.wilderness or self.fief_id is not None

    def are_due(self, blood: int) -> bool:
        return self.followed and blood <= self.level


@dataclass(frozen=True, slots=True)
class Errand:
    """One night's feeding, before any dice: blood from her Herd, then a hunt or why not."""

    herd: int = 0
    plan: Plan | None = None
    obstacle: str = ""
    remarks: tuple[str, ...] = ()


def usual(book: Rulebook) -> Orders:
    return Orders(book.orders.followed, book.orders.level)


def hungriest_first(blood: Mapping[int, int], night: date) -> list[int]:
    """Each hunt crowds the next, so equals draw lots, and the lots differ every night."""
    day = night.isoformat()
    return sorted(blood, key=lambda who: (blood[who], sha256(f"{day} {who}".encode()).digest()))


def follow(
    book: Rulebook,
    night: date,
    hunter: Hunter,
    orders: Orders,
    grounds: Callable[[], Sequence[Ground]],
) -> Errand:
    """`hunter` is as she woke. A Herd that lifts her above her level saves the week's hunt."""
    if not orders.are_due(hunter.blood):
        return Errand()
    herd = min(herd_left(book, hunter.sheet, hunter.week), room(book, hunter))
    hunter = replace(hunter, blood=hunter.blood + herd)
    if not orders.are_due(hunter.blood) or not room(book, hunter):
        return Errand(herd)
    if obstacle := wait(book, hunter.week, night):
        return Errand(herd, obstacle=obstacle)
    plan, remarks = prowl(book, hunter, orders, grounds())
    return (
        Errand(herd, obstacle=plan.obstacle) if plan.obstacle else Errand(herd, plan, "", remarks)
    )


def prowl(
    book: Rulebook, hunter: Hunter, orders: Orders, grounds: Sequence[Ground]
) -> tuple[Plan, tuple[str, ...]]:
    """The hunt that her orders would make, and whatever was decided for her."""
    typed = bool(hunter.type)
    hunter = hunter if typed else replace(hunter, type=best_type(book, hunter.sheet))
    own = [replace(way, own=typed) for way in ways(book, hunter.type) if way.own]
    own = [way for way in own if way.manner == orders.manner] or own
    remarks = () if typed else (NO_TYPE,)
    named = [each for each in grounds if orders.picked and each.fief_id == orders.fief_id]
    if not named:
        why = GROUND_GONE if orders.picked else NEVER_PICKED
        return _best(book, hunter, _shortlist(book, hunter, grounds), own), (why, *remarks)
    hers = _best(book, hunter, named, own)
    if orders.roams and hunter.blood <= book.orders.nearly_dry:
        best = _best(book, hunter, _shortlist(book, hunter, grounds), own)
        if best.target < hers.target:
            return best, (DESPERATE, *remarks)
    return hers, remarks


def best_type(book: Rulebook, sheet: Sheet) -> str:
    def promise(name: str) -> tuple[bool, int, bool]:
        row = book.hunting.types[name]
        skill = rating(book, sheet, row.ability).amount
        return skill > 0, skill + rating(book, sheet, row.attribute).amount, row.blood == "living"

    return max(book.hunting.types, key=promise, default="Hunter")


def _shortlist(book: Rulebook, hunter: Hunter, grounds: Sequence[Ground]) -> list[Ground]:
    """What could be her easiest ground. Nobody is sent to poach, or where she is not expected."""

    def plain_difficulty(ground: Ground) -> tuple[int, int]:
        crowd = crowding(book, ground.others, wild=ground.fief_id is None)
        return ground.difficulty + crowd, ground.others

    lawful = [each for each in grounds if not (each.poaching or each.warnings)]
    hers = [each for each in lawful if each.domain or each.held or each.cards]
    common = [each for each in lawful if not (each.domain or each.held or each.cards)]
    common.sort(key=plain_difficulty)
    # Without this the week's first night uses up all easy ground, and the starving find none.
    if hunter.blood and len(common) >= book.orders.spared + FEWEST_LEFT:
        common = common[book.orders.spared :]
    # Planning every fief for every hunter would double the cost of a night.
    easiest = {each.crowds: each for each in reversed(common)}
    return [*hers, *easiest.values()]


def _best(book: Rulebook, hunter: Hunter, grounds: Sequence[Ground], own: Sequence[Way]) -> Plan:
    by_way = [plan_hunts(book, hunter, grounds, way) for way in own]
    plans: list[Plan] = [plan for there in zip(*by_way, strict=True) for plan in there]
    if len(plans) == 1:
        return plans[0]
    return max(
        plans,
        key=lambda plan: (_chance(plan.count, plan.target), -plan.target, -plan.ground.others),
    )


@lru_cache(maxsize=512)
def _chance(dice: int, difficulty: int) -> float:
    return float(odds(dice, difficulty).success)
