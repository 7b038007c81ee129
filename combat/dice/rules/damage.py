"""Damage and soak: their pools, and what a hit comes to."""

from dataclasses import replace

from chronicle.figures import Part, total
from chronicle.rulebooks.schema import Rulebook
from combat.dice.rules.attacks import STAKING
from combat.dice.rules.defences import manoeuvre_of
from combat.dice.rules.gear import armour_on, rules_of
from combat.dice.rules.pools import FORTITUDE, bare, dots, has_used, plan_for
from combat.dice.rules.state import DiceScene, Exchange, Mark
from combat.tracker.rules.state import Fighter
from sheets.rolls.rules import DAMAGE, NO_RATING, PAID, SOAK, Ask, Plan

# What a hit can do beside its damage.
FALLS, STUMBLES, DISARMED, STAKED, BREAKS = "falls", "stumbles", "disarmed", "staked", "breaks"
EFFECTS = {
    FALLS: "She falls",
    STUMBLES: "The attacker falls",
    DISARMED: "She is disarmed",
    STAKED: "She is staked",
    BREAKS: "Her armour is destroyed",
}


def wasted(book: Rulebook, exchange: Exchange, them: Fighter) -> bool:
    return manoeuvre_of(book, exchange).living_only and them.body.vampire


def harm_of(book: Rulebook, exchange: Exchange, them: Fighter) -> str:
    manoeuvre, gear = manoeuvre_of(book, exchange), exchange.gear
    if manoeuvre.harm == "none" or wasted(book, exchange, them):
        return ""
    if exchange.burns:
        return "aggravated"
    harm = gear.harm if gear and gear.harm and manoeuvre.kind != "sweep" else manoeuvre.harm
    if harm != "bullet":
        return harm
    called = rules_of(book).called_shots.get(exchange.called)
    return "bashing" if them.body.vampire and not (called and called.lethal) else "lethal"


def damage_plan(book: Rulebook, scene: DiceScene, exchange: Exchange, net: int) -> Plan:
    rules, manoeuvre = rules_of(book), manoeuvre_of(book, exchange)
    gear = exchange.gear if manoeuvre.kind != "sweep" else None
    gear = gear if gear and gear.damage is not None else None
    first = "Strength" if not gear or gear.adds_strength else NO_RATING
    plan = bare(book, scene, scene.fighter(exchange.attacker), Ask(first, kind=DAMAGE))
    dice = [*plan.dice, Part(exchange.manoeuvre, manoeuvre.damage)]
    if gear:
        dice.append(Part(gear.name, gear.damage or 0))
    if called := rules.called_shots.get(exchange.called):
        dice.append(Part(f"Called shot: {exchange.called.lower()}", called.damage))
    dice.append(Part("Successes past the first", net - 1))
    dice.append(Part("Never below one die", max(1 - total(dice), 0)))
    kept = tuple(part for part in dice if part.amount)
    return replace(plan, dice=kept, difficulty=(Part("Damage", rules.difficulty),))


def soak_plan(
    book: Rulebook, scene: DiceScene, exchange: Exchange, mark: Mark, *, braced: bool = False
) -> Plan:
    her = scene.fighter(mark.fighter)
    hardy = mark.harm == "bashing" or (mark.harm == "lethal" and her.body.vampire)
    ask = Ask("Stamina" if hardy else NO_RATING, kind=SOAK, blood=PAID * (braced or mark.braced))
    plan, armour = bare(book, scene, her, ask), armour_on(scene, her)
    worn = [Part(armour.name, armour.armour or 0)] if armour and not exchange.burns else []
    against = Part("Soak", exchange.soak_at or rules_of(book).difficulty)
    return replace(plan, dice=(*plan.dice, *worn), difficulty=(against,))


def cannot_brace(book: Rulebook, scene: DiceScene, exchange: Exchange, her: Fighter) -> str:
    if not dots(book, her, FORTITUDE):
        return "She has no Fortitude."
    if manoeuvre_of(book, exchange).kind == "disarm":
        return "A disarm is not soaked."
    if any(mark.braced for mark in exchange.marks if mark.fighter == her.id):
        return "She has paid for this soak already."
    if exchange.burns:
        return "Blood buys no soak against fire or the sun."
    return "Blood buys one soak in a turn." * has_used(scene, her, FORTITUDE)


def balance_plans(
    book: Rulebook, scene: DiceScene, exchange: Exchange, mark: Mark
) -> list[tuple[Fighter, Plan]]:
    """Who must roll to keep her feet."""
    rules, kind = rules_of(book), manoeuvre_of(book, exchange).kind
    ids = {"tackle": [mark.fighter, exchange.attacker], "sweep": [mark.fighter]}.get(kind, [])
    against = [Part("To keep her feet", rules.tackled if kind == "tackle" else rules.swept)]
    return [
        (her, plan_for(book, scene, her, ("Dexterity", "Athletics"), against, use="reflex"))
        for her in map(scene.fighter, ids)
    ]


def levels_after(dealt: int, soaked: int, harm: str, *, vampire: bool) -> int:
    left = max(dealt - soaked, 0)
    return left // 2 if harm == "bashing" and vampire else left


def weigh(book: Rulebook, scene: DiceScene, exchange: Exchange, mark: Mark) -> None:
    """Read the rolls into what the narrator is asked to confirm."""
    rules, kind = rules_of(book), manoeuvre_of(book, exchange).kind
    them = scene.fighter(mark.fighter)
    dealt = (mark.damage.successes or 0) if mark.damage else exchange.burns
    soaked = (mark.soak.successes or 0) if mark.soak else 0
    armour = None if exchange.burns else armour_on(scene, them)
    if kind == "disarm":
        mark.harm, mark.effects = "", [DISARMED] * (dealt > dots(book, them, "Strength"))
        return
    mark.levels = levels_after(dealt, soaked, mark.harm, vampire=them.body.vampire)
    if armour and dealt >= (armour.armour or 0) * rules.armour_times:
        mark.effects.append(BREAKS)
    if kind in STAKING and them.body.vampire and mark.levels >= rules.staking:
        mark.effects.append(STAKED)
    for roll in mark.balance:
        if not roll.successes:
            mark.effects.append(FALLS if roll.fighter == them.id else STUMBLES)
