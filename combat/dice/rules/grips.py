"""Holds, clinches, feeding, restraints and the stake."""

from typing import Literal

from chronicle.figures import Part
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from combat.dice.rules import gear as arms
from combat.dice.rules.attacks import out_of_attacks
from combat.dice.rules.exchanges import open_exchange, strike_home
from combat.dice.rules.gear import Dice, rules_of
from combat.dice.rules.pools import FED, Use, has_used, plan_for
from combat.dice.rules.rolls import Rolling, cast, enter, prepare
from combat.dice.rules.state import KISSED, Bonds, DiceScene, Grip, Roll
from combat.dice.rules.turns import (
    Action,
    bound,
    climb,
    driven,
    forbid,
    pinned,
    pinned_by_another,
    stopped,
)
from combat.tracker.rules.health import felled
from combat.tracker.rules.play import Command, Stale, Word
from combat.tracker.rules.state import Fighter
from sheets.rolls.rules import Plan


def seize(play: Dice, her: Fighter, them: Fighter, kind: Literal["clinch", "hold"]) -> None:
    scene, pair = play.scene, {her.id, them.id}
    scene.grips = [grip for grip in scene.grips if {grip.holder, grip.victim} != pair]
    scene.grips.append(Grip(holder=her.id, victim=them.id, kind=kind))
    play.say("{} has {} in a {}.", her, them, kind)


def wrestling(book: Rulebook, scene: DiceScene, her: Fighter, use: Use) -> Plan:
    against = [Part("Resisted", rules_of(book).difficulty)]
    return plan_for(book, scene, her, ("Strength", "Brawl"), against, use=use)


def straining(book: Rulebook, scene: DiceScene, her: Fighter, bonds: Bonds) -> Plan:
    against = [Part(bonds.name, bonds.difficulty)]
    return plan_for(book, scene, her, ("Strength", ""), against, use="action")


class OnGrip(Rolling, Action):
    # The other in the grip, whom she can feel even if she cannot see her.
    grip: int = 0

    def find(self, play: Dice, her: Fighter) -> tuple[Grip, Fighter]:
        grips = play.scene.grips_of(her)
        if not 0 <= self.grip < len(grips):
            raise Stale
        grip = grips[self.grip]
        return grip, play.scene.fighter(grip.other_than(her))


class BreakFree(OnGrip):
    title = "Willpower in a fight"

    def act(self, play: Dice, her: Fighter) -> None:
        book, scene, secret = play.book, play.scene, self.secretly(play)
        grip, them = self.find(play, her)
        if grip.is_hold_by(her):
            raise Refusal("She is the one who holds. She can simply let go.")
        forbid(play, stopped(book, scene, her))
        hers = prepare(
            play, her, "Breaking free", wrestling(book, scene, her, "action"), self.faces
        )
        theirs = Roll(
            fighter=them.id, title="Holding on", plan=wrestling(book, scene, them, "reflex")
        )
        enter(play, theirs, self.their_faces)
        climb(play, her)
        gained = cast(play, hers, secret=secret, against=[them])
        held = 0 if felled(book, them.body) else cast(play, theirs, secret=secret, against=[her])
        if gained > held:
            scene.part(grip)
            play.say("{} breaks free of {}.", her, them, kind="result")
            return
        if grip.kind == "hold":
            scene.footing(them).opening = her.id
        play.say("{} is still held by {}.", her, them, kind="result")


def cannot_press(book: Rulebook, scene: DiceScene, her: Fighter, them: Fighter) -> str:
    """Why she cannot crush this one, or go on drinking from her."""
    return (
        stopped(book, scene, her)
        or driven(scene, her, attacking=True)
        or out_of_attacks(book, scene, her)
        or pinned_by_another(scene, her, them)
        or bound(scene, her)
    )


class Crush(OnGrip):
    """Strength damage in a clinch, with no attack roll."""

    def act(self, play: Dice, her: Fighter) -> None:
        book, scene = play.book, play.scene
        grip, them = self.find(play, her)
        if grip.kind != "clinch":
            raise Refusal("A hold does no damage. That takes a clinch.")
        if self.faces or self.their_faces:
            raise Refusal("Crushing has no attack roll. Type the real dice at the damage roll.")
        forbid(play, cannot_press(book, scene, her, them))
        climb(play, her, attack=True)
        scene.footing(her).fighting = [them.id]
        exchange = open_exchange(play, "Crushing", [them], secret=self.secretly(play))
        exchange.attacker, exchange.stage, exchange.marks[0].answered = her.id, "damage", True
        strike_home(play, exchange, exchange.marks[0], 1)
        play.say("{} crushes {} in the clinch.", her, them)


class LetGo(OnGrip):
    """It costs no action."""

    def act(self, play: Dice, her: Fighter) -> None:
        grip, them = self.find(play, her)
        free = grip.is_hold_by(her) or felled(play.book, them.body)
        play.require(free, "She must break free of that.")
        play.scene.part(grip)
        play.scene.moment_stamp = play.fresh()
        play.say("{} lets go of {}.", her, them)


def drink(play: Dice, her: Fighter, them: Fighter) -> None:
    rules, footing, body = rules_of(play.book), play.scene.footing(her), her.body
    footing.opening = footing.feeding = them.id
    if not (body.rating("flaws", rules.no_kiss) or KISSED in them.conditions):
        them.conditions.append(KISSED)
    if has_used(play.scene, her, FED):
        play.say("{} can draw no more in this turn.", her, among=[her])
        return
    points, footing.used[FED] = min(rules.feeding, them.body.blood), play.scene.round
    most = body.most_blood(play.book)
    them.body.blood -= points
    body.blood = max(body.blood, min(body.blood + points, most))
    play.say("{} draws {} blood from {}.", her, points or "no", them, among=[her, them])
    if points:
        play.drinks.append((her, them))
    if points and not (them.body.blood or them.body.vampire) and them.body.down != "gone":
        them.body.down = "death"
        play.say("{} is drained, and dying.", them, kind="fall")


class Drink(Action):
    """A further turn of feeding, with no new roll."""

    title = "Fed in a fight"

    def act(self, play: Dice, her: Fighter) -> None:
        book, scene = play.book, play.scene
        if not (id := scene.footing(her).feeding) or (them := scene.fighter(id)).left:
            raise Stale
        forbid(play, cannot_press(book, scene, her, them))
        if has_used(scene, her, FED):
            raise Refusal(f"A bite draws {rules_of(book).feeding} blood in a turn, and no more.")
        climb(play, her, attack=True)
        drink(play, her, them)


def at_her_mercy(book: Rulebook, scene: DiceScene, them: Fighter) -> bool:
    held = any(grip.victim == them.id and grip.kind == "hold" for grip in scene.grips)
    return held or bool(felled(book, them.body))


class Bind(Action):
    target: Word
    gear: Word

    def act(self, play: Dice, her: Fighter) -> None:
        book, scene, them = play.book, play.scene, play.other(self.target)
        gear = arms.with_key(arms.to_hand(scene, her), self.gear)
        if not (gear and gear.break_difficulty and gear.break_successes):
            raise Refusal(f"{play.name(her)} has no such restraint.")
        forbid(play, stopped(book, scene, her), pinned(scene, her), driven(scene, her))
        forbid(play, bound(scene, her))
        play.require(at_her_mercy(book, scene, them), "Only someone held or down can be bound.")
        if scene.footing(them).bonds:
            raise Refusal(f"{play.name(them)} is bound already.")
        climb(play, her)
        scene.footing(her).spent.append(gear.key)
        scene.footing(them).bonds = Bonds(
            name=gear.name,
            difficulty=gear.break_difficulty,
            needed=gear.break_successes,
            owner=her.id,
            gear=gear.key,
        )
        play.say("{} binds {}: {}.", her, them, gear.name)


class Strain(Rolling, Action):
    title = "Willpower in a fight"

    def act(self, play: Dice, her: Fighter) -> None:
        book, scene = play.book, play.scene
        if not (bonds := scene.footing(her).bonds):
            raise Stale
        forbid(play, stopped(book, scene, her), pinned(scene, her))
        roll = prepare(play, her, "Straining", straining(book, scene, her, bonds), self.faces)
        climb(play, her)
        bonds.secret |= self.secretly(play)
        bonds.gained += cast(play, roll, secret=self.secretly(play))
        if bonds.gained >= bonds.needed:
            scene.footing(her).bonds = None
            play.say("{} breaks her bonds.", her, kind="result")


def _set_free(play: Dice, them: Fighter) -> None:
    footing = play.scene.footing(them)
    if them.body.staked:
        if footing.staked_by and (wielder := play.scene.footings.get(footing.staked_by[0])):
            wielder.spent = [key for key in wielder.spent if key != footing.staked_by[1]]
        them.body.staked, footing.staked_by = False, None
        play.say("The stake is drawn from {}.", them, kind="result")
    elif bonds := footing.bonds:
        if owner := play.scene.footings.get(bonds.owner):
            owner.spent = [key for key in owner.spent if key != bonds.gear]
        footing.bonds = None
        play.say("{} is unbound.", them)
    else:
        raise Stale


class Free(Action):
    """She draws a stake from another, or unbinds her."""

    title = "The stake was drawn"
    target: Word

    def act(self, play: Dice, her: Fighter) -> None:
        scene, them = play.scene, play.other(self.target)
        forbid(play, stopped(play.book, scene, her), pinned(scene, her), driven(scene, her))
        play.require(not scene.footing(her).bonds, "Her own hands are bound.")
        climb(play, her)
        _set_free(play, them)


class Loose(Command[DiceScene]):
    """The narrator ends a stake, bonds or grips, with nobody's action."""

    staff_only = True
    title = "The stake was drawn"
    fighter: Word
    grips: bool = False

    def apply(self, play: Dice) -> None:
        her = play.own(self.fighter)
        if not self.grips:
            _set_free(play, her)
            return
        if not (grips := play.scene.grips_of(her)):
            raise Stale
        for grip in grips:
            play.scene.part(grip)
        play.scene.moment_stamp = play.fresh()
        play.say("{} is out of the grapple.", her)
