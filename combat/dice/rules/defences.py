"""The defences that are open to her against the attack in hand."""

from dataclasses import replace

from chronicle.figures import Part
from chronicle.rulebooks.chapters.combat import Manoeuvre
from chronicle.rulebooks.schema import Rulebook
from combat.dice.rules import gear as arms
from combat.dice.rules.attacks import FIRED
from combat.dice.rules.gear import rules_of
from combat.dice.rules.pools import CELERITY, has_paid, plan_for
from combat.dice.rules.state import DiceScene, Exchange
from combat.dice.rules.turns import pinned, stopped
from combat.tracker.rules.state import Fighter
from sheets.rolls.rules import Plan


def manoeuvre_of(book: Rulebook, exchange: Exchange) -> Manoeuvre:
    """A crush, a hazard, or a manoeuvre that a house rule has since removed, is a plain blow."""
    return rules_of(book).manoeuvres.get(exchange.manoeuvre) or Manoeuvre()


def helpless(book: Rulebook, scene: DiceScene, her: Fighter) -> str:
    return stopped(book, scene, her, defending=True) or pinned(scene, her)


def defences(book: Rulebook, scene: DiceScene, exchange: Exchange, her: Fighter) -> dict[str, Plan]:
    """Every defence by name. One that she cannot make has an obstacle."""
    rules, kind, found = rules_of(book), manoeuvre_of(book, exchange).kind, {}
    gunfire = kind in FIRED and bool(exchange.gear and exchange.gear.harm == "bullet")
    gunfire |= bool(exchange.gear and exchange.gear.is_a(*rules.fire.rounds))
    armed = any(map(arms.is_a_hand_weapon, arms.to_hand(scene, her)))
    for name, defence in rules.defences.items():
        against = [Part(name, defence.difficulty)]
        if gunfire and not has_paid(scene, her, CELERITY):
            against.append(Part("Against gunfire", rules.shooting.dodging))
        if kind == "strafe":
            against.append(Part("Against a strafe", rules.shooting.dodging_a_strafe))
        names = (defence.attribute, defence.ability)
        plan = plan_for(book, scene, her, names, against, use="defence")
        obstacles = (
            helpless(book, scene, her),
            f"{name} is no use at range." * (kind in (*FIRED, "fire") and not defence.at_range),
            f"{name} takes a hand weapon." * (defence.armed and not armed),
            "Her hands are bound." * bool(scene.footing(her).bonds and not defence.at_range),
            plan.obstacle,
        )
        found[name] = replace(plan, obstacle=next(filter(None, obstacles), ""))
    return found


def best(plans: dict[str, Plan]) -> str:
    open_ones = [name for name, plan in plans.items() if not plan.obstacle]
    return max(open_ones, key=lambda name: plans[name].odds.mean, default="")
