"""A pool in words, and a roll as one viewer may see it."""

from dataclasses import dataclass
from functools import lru_cache

from chronicle.dice.rules import odds
from chronicle.figures import counted
from chronicle.templatetags.ledger import percent, tenths
from combat.dice.rules.rolls import outcome
from combat.dice.rules.state import DiceScene, Roll
from combat.fights.staging import Button, Sight, button
from sheets.rolls.rules import Plan

Table = Sight[DiceScene]


@lru_cache(maxsize=2048)
def _chances(dice: int, at: int, specialty: bool, certain: int, ones: bool) -> tuple[str, str, str]:
    found = odds(dice, at, specialty=specialty, certain=certain, ones_count=ones)
    return percent(found.success), tenths(found.mean), percent(found.botch) if found.botch else ""


def chances(plan: Plan) -> tuple[str, str, str]:
    """Of any success; the successes to expect; and of a botch, if there can be one."""
    return _chances(plan.count, plan.target, bool(plan.specialty), plan.certain, plan.ones_count)


def terms(plan: Plan) -> str:
    certain = f", +{plan.certain} certain" * bool(plan.certain)
    return f"{counted(plan.count, 'die', 'dice')} at {plan.target}{certain} · {chances(plan)[0]}"


def offer(label: str, do: str, plan: Plan, obstacle: str = "", /, **fields: object) -> Button:
    """A button that rolls, with its pool and odds, or with what bars it."""
    if barred := obstacle or plan.obstacle:
        return button(label, do, "barred", barred, **fields)
    return button(label, do, "", terms(plan), **fields)


@dataclass
class Shown:
    key: str
    title: str
    name: str
    outcome: str = ""
    # For its owner and staff alone.
    plan: Plan | None = None
    terms: str = ""
    mean: str = ""
    botch: str = ""
    faces: list[int] | None = None
    real: bool = False


def shown(sight: Table, key: str, roll: Roll, *, secret: bool, private: bool = False) -> Shown:
    view, rolled = Shown(key, roll.title, sight.name(roll.fighter)), roll.successes is not None
    known = sight.viewer.runs or (sight.knows(roll.fighter) and not secret)
    if rolled:
        view.outcome = outcome(roll) if known or not (secret or private) else "rolled"
    if known:
        view.plan, view.terms, view.real = roll.plan, terms(roll.plan), roll.real
        _, view.mean, view.botch = chances(roll.plan)
        view.faces = roll.faces if rolled else None
    return view
