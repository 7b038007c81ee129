"""An exchange, from the attack to the rolled damage."""

from typing import Literal

from pydantic import Field

from chronicle.figures import Part
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from combat.dice.rules import attacks, damage
from combat.dice.rules import gear as arms
from combat.dice.rules.beast import alarm
from combat.dice.rules.defences import best, defences, helpless, manoeuvre_of
from combat.dice.rules.gear import Dice, rules_of
from combat.dice.rules.pools import FORTITUDE
from combat.dice.rules.rolls import Rolling, cast, enter, prepare, witnesses
from combat.dice.rules.state import DiceScene, Exchange, Mark, Roll
from combat.dice.rules.turns import Action, climb, forbid
from combat.tracker.rules.blood import pay_blood
from combat.tracker.rules.health import Harm
from combat.tracker.rules.log import Viewer
from combat.tracker.rules.play import Command, InMoment, Stale, Word
from combat.tracker.rules.state import Fighter, Gear
from sheets.rolls.rules import Plan


def open_exchange(play: Dice, title: str, targets: list[Fighter], *, secret: bool) -> Exchange:
    marks = [Mark(id=play.fresh(), fighter=each.id) for each in targets]
    exchange = Exchange(
        id=play.fresh(), stamp=play.fresh(), title=title, marks=marks, secret=secret
    )
    play.scene.exchange, play.scene.moment_stamp = exchange, play.fresh()
    return exchange


class Attack(Rolling, Action):
    title = "Attacked in a fight"
    manoeuvre: Word
    target: Word
    gear: Word = ""

    def act(self, play: Dice, her: Fighter) -> None:
        book, scene, rules = play.book, play.scene, rules_of(play.book)
        them, footing = play.other(self.target), scene.footing(her)
        if self.manoeuvre not in rules.manoeuvres:
            raise Refusal(f"The rulebook has no manoeuvre called “{self.manoeuvre}”.")
        if them is her:
            raise Refusal("She cannot attack herself.")
        attempt = attacks.attempt(book, scene, her, them, self.manoeuvre, self._gear(play, her))
        roll = prepare(play, her, attempt.title, attempt.plan, self.faces)
        targets, kind = [them], attempt.manoeuvre.kind
        if kind == "strafe":
            seen = (
                each for each in scene.present if play.by.sees(each) and each not in (her, them)
            )
            targets += [each for each in seen if each.id in footing.intent.others]
            footing.intent.others = []
        for gun in arms.to_hand(scene, her):
            if gun.key in attempt.fired:
                footing.loaded[gun.key] = arms.rounds_in(scene, her, gun) - attempt.fired[gun.key]
        climb(play, her, attack=True)
        footing.fighting, footing.intent.target = [each.id for each in targets], them.id
        footing.wielding = attempt.gear.key if attempt.gear else footing.wielding
        exchange = open_exchange(play, attempt.title, targets, secret=self.secretly(play))
        exchange.attacker, exchange.manoeuvre, exchange.attack = her.id, attempt.name, roll
        exchange.gear, exchange.called = attempt.gear, attempt.called
        if kind == "fire":
            exchange.burns, exchange.soak_at = rules.fire.levels, rules.fire.soak
            if attempt.gear and attempt.gear.is_a(*rules.fire.thrown):
                arms.destroy(scene, her, attempt.gear)
        for each in targets:
            play.say("{} attacks {}. {}.", her, each, attempt.title)
        if attempt.gear and attempt.gear.fire:
            alarm(play, scene.present, "fear", attempt.gear.name, rules.fire.seen)

    def _gear(self, play: Dice, her: Fighter) -> Gear | None:
        manoeuvre = rules_of(play.book).manoeuvres[self.manoeuvre]
        if not attacks.needs_gear(manoeuvre):
            return None
        gear = arms.with_key(arms.to_hand(play.scene, her), self.gear)
        if gear and attacks.fits(play.book, manoeuvre, gear):
            return gear
        if gear and gear.harm == "bullet" and manoeuvre.kind in attacks.STAKING:
            raise Refusal("No bullet stakes, even a wooden one. At range it takes a crossbow.")
        raise Refusal(f"{play.name(her)} has nothing to hand for that.")


class Hazard(Rolling, InMoment[DiceScene]):
    """Damage from no attacker: dice, as from a fall, or levels of fire or sunlight."""

    staff_only = True
    fighter: Word
    cause: Word
    harm: Literal["fire"] | Harm = "fire"
    amount: int = Field(1, ge=1, le=30)
    soak_at: int = Field(6, ge=2, le=10)

    def apply(self, play: Dice) -> None:
        if play.scene.exchange:
            raise Refusal("An exchange is still open. Finish it first.")
        them, rules = play.own(self.fighter), rules_of(play.book)
        exchange = open_exchange(play, self.cause or "Damage", [them], secret=self.secretly(play))
        mark, exchange.soak_at = exchange.marks[0], self.soak_at
        mark.answered = mark.hit = True
        if self.harm == "fire":
            exchange.burns, mark.harm = self.amount, "aggravated"
            alarm(play, play.scene.present, "fear", exchange.title, rules.fire.seen)
        else:
            dice, against = Part(exchange.title, self.amount), Part("Damage", rules.difficulty)
            plan = Plan((dice,), (against,), ones_count=play.book.rolls.ones_count_on_damage)
            mark.harm, mark.damage = self.harm, Roll(fighter=them.id, title="Damage", plan=plan)
        exchange.stage = "damage"
        play.say("{} is caught: {}.", them, exchange.title)


class OnMark(Rolling, Command[DiceScene]):
    mark: Word

    def find(self, play: Dice, stage: str) -> tuple[Exchange, Mark]:
        exchange = play.scene.exchange
        if exchange and exchange.stage == stage:
            for mark in exchange.marks:
                if mark.id == self.mark:
                    exchange.secret |= self.secretly(play)
                    return exchange, mark
        raise Stale


class Defend(OnMark):
    # Empty to take the blow, which costs her no action.
    defence: Word = ""

    def apply(self, play: Dice) -> None:
        exchange, mark = self.find(play, "defence")
        if mark.answered:
            raise Stale
        her = play.own(mark.fighter)
        if exchange.attack:
            enter(play, exchange.attack, self.their_faces)
        _answer(play, exchange, mark, self.defence, self.faces)
        if not self.defence:
            _tell(play, exchange, "{} makes no defence.", her)


def _attackers(scene: DiceScene, exchange: Exchange) -> list[Fighter]:
    return [scene.fighter(exchange.attacker)] if exchange.attacker else []


def _tell(play: Dice, exchange: Exchange, text: str, her: Fighter, *values: object) -> None:
    """Something about the one attacked."""
    play.say(text, her, *values, among=witnesses(her, _attackers(play.scene, exchange)))


def _answer(play: Dice, exchange: Exchange, mark: Mark, name: str, faces: str = "") -> None:
    her, mark.answered = play.scene.fighter(mark.fighter), True
    if not name:
        return
    if not (plan := defences(play.book, play.scene, exchange, her).get(name)):
        raise Refusal(f"The rulebook has no defence called “{name}”.")
    mark.defence = prepare(play, her, name, plan, faces)
    climb(play, her)
    _tell(play, exchange, "{} defends: {}.", her, name)


def shares(successes: int, targets: int) -> list[int]:
    """A strafe's successes go round its targets in turn, and a lone one gets half."""
    if targets == 1:
        return [successes // 2]
    return [successes // targets + (n < successes % targets) for n in range(targets)]


def strike_home(play: Dice, exchange: Exchange, mark: Mark, net: int) -> None:
    book, scene = play.book, play.scene
    mark.net, mark.hit = net, net > 0
    mark.harm = damage.harm_of(book, exchange, scene.fighter(mark.fighter)) if mark.hit else ""
    mark.rolled = not (
        mark.harm or (mark.hit and damage.balance_plans(book, scene, exchange, mark))
    )


def _cast(play: Dice, exchange: Exchange, roll: Roll, *, private: bool = False) -> int:
    scene, attacking = play.scene, roll.fighter == exchange.attacker
    targets = [scene.fighter(mark.fighter) for mark in exchange.marks]
    against = targets if attacking else _attackers(scene, exchange)
    return cast(play, roll, secret=exchange.secret, private=private, against=against)


def _roll_the_attack(play: Dice, exchange: Exchange) -> None:
    assert exchange.attack
    gained = [_cast(play, exchange, exchange.attack)]
    if manoeuvre_of(play.book, exchange).kind == "strafe":
        gained = shares(gained[0], len(exchange.marks))
    for mark, successes in zip(exchange.marks, gained, strict=True):
        stopped = _cast(play, exchange, mark.defence) if mark.defence else 0
        strike_home(play, exchange, mark, max(successes - stopped, 0))


def carry_on(play: Dice) -> None:
    """After every command: answer for those who have no say, and move to the next stage."""
    book, scene = play.book, play.scene
    if not (exchange := scene.exchange):
        return
    if exchange.stage == "defence":
        for mark in (each for each in exchange.marks if not each.answered):
            her = scene.fighter(mark.fighter)
            if helpless(book, scene, her):
                _answer(play, exchange, mark, "")
                _tell(play, exchange, "{} cannot defend herself.", her)
            elif her.is_extra and scene.extras_defend:
                _answer(play, exchange, mark, best(defences(book, scene, exchange, her)))
        if all(mark.answered for mark in exchange.marks):
            _roll_the_attack(play, exchange)
            exchange.stage, exchange.stamp = "damage", play.fresh()
    if exchange.stage == "damage" and all(mark.rolled for mark in exchange.marks):
        exchange.stage, exchange.stamp = "confirm", play.fresh()


def to_be_rolled(
    book: Rulebook, scene: DiceScene, exchange: Exchange, mark: Mark, *, braced: bool = False
) -> tuple[Roll | None, Roll | None, list[Roll]]:
    """The damage, the soak, and the rolls to keep their feet."""
    dealt, soak = mark.damage, None
    if mark.harm and exchange.attacker and not exchange.burns:
        plan = damage.damage_plan(book, scene, exchange, mark.net)
        dealt = Roll(fighter=exchange.attacker, title="Damage", plan=plan)
    if mark.harm and manoeuvre_of(book, exchange).kind != "disarm":
        plan = damage.soak_plan(book, scene, exchange, mark, braced=braced)
        soak = Roll(fighter=mark.fighter, title="Soak", plan=plan)
    balance = damage.balance_plans(book, scene, exchange, mark)
    return dealt, soak, [Roll(fighter=h.id, title="Keeping her feet", plan=p) for h, p in balance]


def may_roll(scene: DiceScene, by: Viewer, exchange: Exchange, mark: Mark) -> bool:
    """A player who is hit rolls it herself, so that she is not hurried past her Fortitude."""
    them = scene.fighter(mark.fighter)
    if by.knows(them):
        return True
    attacks_her = exchange.attacker and by.plays(scene.fighter(exchange.attacker))
    return bool(attacks_her and them.is_extra)


class RollDamage(OnMark):
    title = "Fortitude in a fight"
    braced: bool = False

    def apply(self, play: Dice) -> None:
        (exchange, mark), book, scene = self.find(play, "damage"), play.book, play.scene
        if mark.rolled:
            raise Stale
        if not may_roll(scene, play.by, exchange, mark):
            raise Refusal("That is for the defender or the narrator to roll.")
        if self.braced:
            her = play.own(mark.fighter)
            forbid(play, damage.cannot_brace(book, scene, exchange, her))
            pay_blood(play, her, book.rolls.sure_blood)
            scene.footing(her).used[FORTITUDE], mark.braced = scene.round, True
        mark.damage, mark.soak, mark.balance = to_be_rolled(book, scene, exchange, mark)
        for roll, typed in ((mark.damage, self.faces), (mark.soak, self.their_faces)):
            if roll:
                enter(play, roll, typed)
                _cast(play, exchange, roll, private=roll is mark.soak)
            elif typed:
                raise Refusal("There is no such roll here, so leave those dice out.")
        for roll in mark.balance:
            _cast(play, exchange, roll)
        damage.weigh(book, scene, exchange, mark)
        mark.rolled = True
