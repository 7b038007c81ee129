"""Her pool and difficulty for a roll in a fight: the ladder, and being outnumbered."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import Literal

from chronicle.dice.rules import in_range
from chronicle.figures import Part, counted, plain, total
from chronicle.rulebooks.schema import Rulebook
from combat.dice.rules.gear import armour_on, rules_of
from combat.dice.rules.state import DiceScene
from combat.tracker.rules.health import felled
from combat.tracker.rules.state import Fighter
from sheets.characters.rules import pool, rating
from sheets.rolls.rules import PAID, PAIN, Ask, Plan, Standing, plan_roll, specialties

# What `Footing.paid` and `Footing.used` hold.
CELERITY, POTENCE, FORTITUDE = "Celerity", "Potence", "Fortitude"
STEELED, STEERED, WILLPOWER, FED = "steeled", "steered", "willpower", "fed"
Use = Literal["action", "defence", "reflex"]


def standing(her: Fighter) -> Standing:
    body = her.body
    raised = [Part(f"{name} raised with blood", n, name) for name, n in body.raised.items() if n]
    changes = (*raised, *body.changes)
    return Standing(
        body.sheet, body.blood, body.willpower, body.path, body.v5_weakness, body.frenzied, changes
    )


def dots(book: Rulebook, her: Fighter, name: str) -> int:
    """A rating as it stands in this scene."""
    return rating(book, her.body.sheet, name).amount + standing(her).change_to(name)


def has_paid(scene: DiceScene, her: Fighter, what: str) -> bool:
    return what in scene.footing(her).paid


def has_used(scene: DiceScene, her: Fighter, what: str) -> bool:
    """Outside rounds there are no turns to count."""
    return bool(scene.round) and scene.footing(her).used.get(what) == scene.round


def speed(book: Rulebook, scene: DiceScene, her: Fighter) -> int:
    return dots(book, her, CELERITY) if has_paid(scene, her, CELERITY) else 0


def attacks_allowed(book: Rulebook, scene: DiceScene, her: Fighter) -> int:
    return rules_of(book).ladder.attacks + ceil(speed(book, scene, her) / 2)


def rung(book: Rulebook, scene: DiceScene, her: Fighter) -> tuple[int, int]:
    """What her next action costs: dice lost, and difficulty added."""
    ladder = rules_of(book).ladder
    further = max(scene.footing(her).actions + 1 - ladder.free, 0)
    return further * ladder.dice, max(further - speed(book, scene, her), 0) * ladder.difficulty


def enemies_on(book: Rulebook, scene: DiceScene, her: Fighter) -> int:
    if (said := scene.footing(her).enemies) is not None:
        return said
    on_her = (each for each in scene.present if her.id in scene.footing(each).fighting)
    return sum(not felled(book, each.body) for each in on_her)


def hindrances(book: Rulebook, scene: DiceScene, her: Fighter) -> list[Part]:
    rules, enemies = rules_of(book), enemies_on(book, scene, her)
    parts = [
        Part(f"Outnumbered by {enemies}", min(max(enemies - 1, 0), rules.outnumbered)),
        Part("Off balance", rules.off_balance * (scene.footing(her).off_balance % 2)),
    ]
    return [part for part in parts if part.amount]


def bare(book: Rulebook, scene: DiceScene, her: Fighter, ask: Ask) -> Plan:
    """The sheet's own pool, with what she has paid for this turn."""
    potent = book.passive_dice.get(ask.first) == POTENCE and has_paid(scene, her, POTENCE)
    pain = PAIN if has_paid(scene, her, STEELED) else ""
    plan = plan_roll(
        book, standing(her), replace(ask, willpower=pain, blood=ask.blood or PAID * potent)
    )
    return replace(plan, obstacle="", dice=tuple(part for part in plan.dice if part.amount))


def plan_for(
    book: Rulebook,
    scene: DiceScene,
    her: Fighter,
    names: tuple[str, str],
    difficulty: Sequence[Part],
    *,
    use: Use,
    dice: Sequence[Part] = (),
) -> Plan:
    """An action or a defence climbs the ladder. A reflex does not, and takes no Willpower."""
    footing, ladder = scene.footing(her), rules_of(book).ladder
    plan, base = bare(book, scene, her, Ask(*names)), pool(book, her.body.sheet, *names)
    dice, against = [*plan.dice, *dice], [*difficulty, *base.difficulty]
    if names[0] == "Dexterity" and (armour := armour_on(scene, her)):
        dice.append(Part(armour.name, -(armour.penalty or 0)))
    committed = use == "defence" and footing.stance == "defence"
    climbing = use != "reflex" and not committed and footing.actions >= ladder.free
    if committed:
        dice.append(Part(f"After {counted(footing.actions, 'defence')}", -footing.actions))
    elif climbing:
        lost, added = rung(book, scene, her)
        dice.append(Part(f"Action {footing.actions + 1}", -lost))
        against.append(Part(f"Action {footing.actions + 1}", added))
    against += hindrances(book, scene, her)
    obstacle, over = base.obstacle, total(against) - ladder.barred_at + 1
    if over > 0 and climbing:
        obstacle = obstacle or f"No action may be tried at difficulty {total(against)}."
    elif over > 0:
        against.append(Part(f"Capped at {ladder.barred_at - 1}", -over))
    if total(dice) < 1 and not plan.certain:
        losses = ", ".join(f"{p.label} {plain(p.amount)}" for p in dice if p.amount < 0)
        obstacle = obstacle or f"She has no dice left for that{losses and f' ({losses})'}."
    willed = use != "reflex" and wills(scene, her)
    return replace(
        plan,
        dice=tuple(part for part in dice if part.amount),
        difficulty=in_range([part for part in against if part.amount]),
        specialty=_specialty(book, her, footing.intent.specialty, names),
        certain=plan.certain + willed * book.rolls.willpower_successes,
        obstacle=obstacle,
    )


def wills(scene: DiceScene, her: Fighter) -> bool:
    able = her.body.willpower and not has_used(scene, her, WILLPOWER)
    return bool(able and scene.footing(her).intent.will)


def _specialty(book: Rulebook, her: Fighter, chosen: str, names: Sequence[str]) -> str:
    trait, sheet = chosen.partition(":")[0].strip(), her.body.sheet
    fits = chosen in specialties(sheet) and trait in names
    return chosen if fits and rating(book, sheet, trait).amount >= book.rolls.specialty_from else ""
