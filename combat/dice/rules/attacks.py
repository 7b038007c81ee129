"""The attacks that are open to her, each with its pool."""

from dataclasses import dataclass, replace

from chronicle.figures import Part, counted
from chronicle.rulebooks.chapters.combat import Manoeuvre
from chronicle.rulebooks.schema import Rulebook
from combat.dice.rules import gear as arms
from combat.dice.rules.gear import rules_of
from combat.dice.rules.pools import attacks_allowed, dots, plan_for
from combat.dice.rules.state import PRONE, DiceScene
from combat.dice.rules.turns import bound, driven, pinned, pinned_by_another, stopped
from combat.tracker.rules.state import Fighter, Gear
from sheets.items.rules import heavy_obstacle
from sheets.rolls.rules import Plan

FIRED = ("shot", "bolt", "shots", "guns", "burst", "automatic", "strafe")
SPRAYED = ("automatic", "strafe")
BITES = ("bite", "feed")
STAKING = ("stake", "bolt")
# These have no part of the body to call.
UNCALLED = (*SPRAYED, *STAKING, "clinch", "hold", "tackle", "sweep", "disarm", "feed", "fire")


@dataclass(frozen=True)
class Attempt:
    name: str
    manoeuvre: Manoeuvre
    gear: Gear | None
    plan: Plan
    # Rounds fired from each gun, by its key.
    fired: dict[str, int]
    called: str

    @property
    def title(self) -> str:
        if not self.gear or self.manoeuvre.item:
            return self.name
        return (
            self.gear.name if self.manoeuvre.kind == "weapon" else f"{self.name}: {self.gear.name}"
        )


def fits(book: Rulebook, manoeuvre: Manoeuvre, gear: Gear) -> bool:
    rules, kind = rules_of(book), manoeuvre.kind
    if manoeuvre.item:
        return gear.is_a(manoeuvre.item)
    if kind == "fire":
        return gear.fire
    if kind not in FIRED:
        return arms.is_a_hand_weapon(gear) and (kind != "stake" or gear.is_a(*rules.stakes))
    needs = {
        "bolt": gear.is_a(*rules.bows),
        "shots": (gear.rate or 1) > 1,
        "guns": gear.harm == "bullet",
        **dict.fromkeys(("burst", *SPRAYED), gear.automatic),
    }
    return arms.is_ranged(gear) and needs.get(kind, True)


def needs_gear(manoeuvre: Manoeuvre) -> bool:
    kinds = (*FIRED, "fire", "weapon", "stake")
    return bool(manoeuvre.armed or manoeuvre.item or manoeuvre.kind in kinds)


def knows(book: Rulebook, her: Fighter, manoeuvre: Manoeuvre) -> bool:
    if manoeuvre.kind in BITES and not her.body.vampire:
        return False
    return not manoeuvre.discipline or dots(book, her, manoeuvre.discipline) >= manoeuvre.level


def open_to(book: Rulebook, scene: DiceScene, her: Fighter, them: Fighter) -> list[Attempt]:
    found: dict[str, Attempt] = {}
    for name, manoeuvre in rules_of(book).manoeuvres.items():
        means = [each for each in arms.to_hand(scene, her) if fits(book, manoeuvre, each)]
        if not knows(book, her, manoeuvre) or (manoeuvre.kind == "guns" and len(means) < 2):
            continue
        for gear in means if needs_gear(manoeuvre) else (None,):
            each = attempt(book, scene, her, them, name, gear)
            # Of two alike, the one that she can use.
            if each.title not in found or found[each.title].plan.obstacle:
                found[each.title] = each
    return list(found.values())


def attempt(
    book: Rulebook, scene: DiceScene, her: Fighter, them: Fighter, name: str, gear: Gear | None
) -> Attempt:
    rules, footing = rules_of(book), scene.footing(her)
    manoeuvre, intent = rules.manoeuvres[name], footing.intent
    kind = manoeuvre.kind
    fired: dict[str, int] = {}
    dice, against = [Part(name, manoeuvre.accuracy)], [Part(name, manoeuvre.difficulty)]
    obstacles = [unable(book, scene, her, them, manoeuvre)]
    if gear and gear.heavy:
        obstacles.append(heavy_obstacle(book, her.body.sheet))
    if gear and kind in FIRED:
        fired, lacking = _ammunition(book, scene, her, manoeuvre, gear)
        more, harder, too_far = _shooting(book, scene, her, them, gear)
        if kind in ("shots", "guns"):
            rule, further = rules.shooting, max(sum(fired.values()) - 1, 0)
            label = counted(further, "further round")
            more.append(Part(label, further * rule.further_dice))
            harder.append(Part(label, further * rule.further_difficulty))
        dice, against = [*dice, *more], [*against, *harder]
        obstacles += [lacking, too_far]
    elif kind == "fire" and gear and gear.is_a(*rules.fire.rounds):
        guns = (each for each in arms.to_hand(scene, her) if each.harm == "bullet" and each.yards)
        if gun := next((each for each in guns if arms.rounds_in(scene, her, each)), None):
            more, harder, too_far = _shooting(book, scene, her, them, gun)
            fired, dice, against = {gun.key: 1}, [*dice, *more], [*against, *harder]
        obstacles.append(too_far if gun else "That needs a gun with a round in it.")
    elif kind == "fire":
        cover = cover_of(book, scene, them)
        against.append(Part(f"Cover: {cover.label.lower()}", cover.amount))
    else:
        dice.append(Part(intent.position, rules.positions.get(intent.position, 0)))
    called = intent.called if intent.called in rules.called_shots and kind not in UNCALLED else ""
    if called:
        against.append(
            Part(f"Called shot: {called.lower()}", rules.called_shots[called].difficulty)
        )
    launched = kind == "fire" and gear and not gear.is_a(*rules.fire.thrown)
    names = (manoeuvre.attribute, rules.fire.ability if launched else manoeuvre.ability)
    plan = plan_for(book, scene, her, names, against, use="action", dice=dice)
    plan = replace(plan, obstacle=next(filter(None, [*obstacles, plan.obstacle]), ""))
    return Attempt(name, manoeuvre, gear, plan, fired, called)


def out_of_attacks(book: Rulebook, scene: DiceScene, her: Fighter) -> str:
    allowed = attacks_allowed(book, scene, her)
    if scene.footing(her).attacks < allowed:
        return ""
    return f"She has made her {counted(allowed, 'attack')} for this turn."


def unable(
    book: Rulebook, scene: DiceScene, her: Fighter, them: Fighter, manoeuvre: Manoeuvre
) -> str:
    footing, biting = scene.footing(her), manoeuvre.kind in BITES
    holding = [grip.victim for grip in scene.grips if grip.holder == her.id]
    obstacles = (
        stopped(book, scene, her),
        driven(scene, her, attacking=True),
        out_of_attacks(book, scene, her),
        "" if knows(book, her, manoeuvre) else "She does not have what that takes.",
        "A bite comes only as the next action after a clinch, hold or tackle succeeds."
        * (biting and footing.opening != them.id),
        pinned_by_another(scene, her, them) if biting else pinned(scene, her),
        "She must first let go of the one she holds." * bool(holding and them.id not in holding),
        "She has hold of her already." * (them.id in holding and manoeuvre.kind == "hold"),
        bound(scene, her),
    )
    return next(filter(None, obstacles), "")


def cover_of(book: Rulebook, scene: DiceScene, her: Fighter) -> Part:
    table = rules_of(book).cover
    names = [scene.footing(her).cover, PRONE * (PRONE in her.conditions)]
    return max((Part(name, table.get(name, 0)) for name in names), key=lambda part: part.amount)


def _shooting(
    book: Rulebook, scene: DiceScene, her: Fighter, them: Fighter, gun: Gear
) -> tuple[list[Part], list[Part], str]:
    rule, footing, reach = rules_of(book).shooting, scene.footing(her), gun.yards or 0
    yards = rule.usual_yards if footing.intent.yards is None else footing.intent.yards
    dice, against = [], []
    if yards <= rule.close_yards:
        against.append(Part("Point blank", rule.close))
    elif yards > reach:
        against.append(Part(f"Past its range of {reach} yards", rule.far))
    if footing.aimed_at == them.id and footing.aimed:
        dice += [Part("Aiming", footing.aimed), Part("A scope", rule.scope * footing.intent.scope)]
    theirs, hers = cover_of(book, scene, them), cover_of(book, scene, her)
    against.append(Part(f"Cover: {theirs.label.lower()}", theirs.amount))
    against.append(Part("Firing from cover", max(hers.amount - rule.returning, 0)))
    most = reach * rule.far_times
    return dice, against, f"Out of range: it reaches {most} yards." * (yards > most)


def _ammunition(
    book: Rulebook, scene: DiceScene, her: Fighter, manoeuvre: Manoeuvre, gun: Gear
) -> tuple[dict[str, int], str]:
    kind, wanted = manoeuvre.kind, scene.footing(her).intent.rounds
    left = arms.rounds_in(scene, her, gun)
    if not left:
        return {}, "It is empty. Reloading takes a turn."
    if kind in SPRAYED:
        return {gun.key: left}, "That needs half a clip." * (left * 2 < (gun.clip or 1))
    if kind == "burst":
        rounds = rules_of(book).shooting.burst
        return {gun.key: min(rounds, left)}, f"A burst takes {rounds} rounds." * (left < rounds)
    if kind == "shots":
        return {gun.key: min(wanted, gun.rate or 1, left)}, "It has one round left." * (left < 2)
    if kind != "guns":
        return {gun.key: 1}, ""
    untrained = heavy_obstacle(book, her.body.sheet)
    usable = (each for each in arms.to_hand(scene, her) if not (each.heavy and untrained))
    others = (each for each in usable if each.key != gun.key)
    loaded = (e for e in others if fits(book, manoeuvre, e) and arms.rounds_in(scene, her, e))
    if not (second := next(loaded, None)):
        return {gun.key: 1}, "She has no second gun that is loaded."
    first = min(wanted - 1, gun.rate or 1, left)
    rest = min(wanted - first, second.rate or 1, arms.rounds_in(scene, her, second))
    return {gun.key: first, second.key: rest}, ""
