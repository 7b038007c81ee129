"""Changing an exchange's result, and letting it apply."""

from pydantic import Field

from chronicle.figures import counted
from chronicle.refusal import Refusal
from combat.dice.rules import damage
from combat.dice.rules import gear as arms
from combat.dice.rules.beast import alarm
from combat.dice.rules.defences import manoeuvre_of
from combat.dice.rules.exchanges import strike_home
from combat.dice.rules.gear import Dice, rules_of
from combat.dice.rules.grips import drink, seize
from combat.dice.rules.rolls import witnesses
from combat.dice.rules.state import PRONE, DiceScene, Exchange, Mark
from combat.tracker.rules import roster
from combat.tracker.rules.health import Harm, hurt
from combat.tracker.rules.play import STAFF_ALONE, Command, Stale, Word
from combat.tracker.rules.state import Fighter


class OnExchange(Command[DiceScene]):
    staff_only = True
    title = "An exchange in a fight"

    def find(self, play: Dice) -> Exchange:
        if not (exchange := play.scene.exchange) or exchange.stamp != self.at:
            raise Stale
        return exchange

    def find_mark(self, play: Dice, id: str) -> tuple[Exchange, Mark]:
        exchange = self.find(play)
        mark = next((each for each in exchange.marks if each.id == id), None)
        if not mark or exchange.stage == "defence":
            raise Stale
        return exchange, mark


class Rescore(OnExchange):
    """The narrator says by how many successes it hits. At none it misses."""

    mark: Word
    net: int = Field(ge=0, le=30)

    def apply(self, play: Dice) -> None:
        exchange, mark = self.find_mark(play, self.mark)
        if not exchange.attacker:
            raise Refusal("A hazard has no attack roll. Change its damage instead.")
        play.require(False, "The dice say whether an attack lands.")
        mark.damage, mark.soak, mark.balance, mark.levels, mark.effects = None, None, [], 0, []
        strike_home(play, exchange, mark, self.net)
        play.say(
            "It now stands at {}.", counted(self.net, "success", "successes"), among=STAFF_ALONE
        )
        exchange.stage, exchange.stamp = "damage", play.fresh()


class Amend(OnExchange):
    mark: Word
    levels: int = Field(ge=0, le=30)
    harm: Harm = "bashing"
    effects: list[Word] = Field([], max_length=len(damage.EFFECTS))

    def apply(self, play: Dice) -> None:
        exchange, mark = self.find_mark(play, self.mark)
        if not mark.hit:
            raise Refusal("It missed. Make it a hit first.")
        play.require(False, "The dice say what a hit does.")
        mark.levels, mark.harm, mark.rolled = self.levels, self.harm, True
        mark.effects = [name for name in damage.EFFECTS if name in self.effects]
        play.say("It now stands so. {}", in_words(mark), among=STAFF_ALONE)
        exchange.stamp = play.fresh()


class CallOff(OnExchange):
    """Nothing applies. The actions, ammunition and blood stay spent; Undo gives those back."""

    def apply(self, play: Dice) -> None:
        exchange = self.find(play)
        play.scene.exchange, play.scene.moment_stamp = None, play.fresh()
        named = list(map(play.scene.fighter, exchange.fighters))
        play.say("The narrator calls it off: {}.", exchange.title, among=named)


class Confirm(OnExchange):
    def apply(self, play: Dice) -> None:
        scene, exchange = play.scene, self.find(play)
        if exchange.stage != "confirm":
            raise Stale
        scene.exchange, scene.moment_stamp = None, play.fresh()
        her = scene.fighter(exchange.attacker) if exchange.attacker else None
        for mark in exchange.marks:
            them = scene.fighter(mark.fighter)
            if her:
                play.say("{} {} {}.", her, "hits" if mark.hit else "misses", them, kind="result")
            if mark.hit:
                _wound(play, exchange, mark, them)
                _follow(play, mark, her, them)
            if her and mark.hit:
                _press(play, exchange, her, them)
        if her and manoeuvre_of(play.book, exchange).kind == "tackle":
            scene.footing(her).off_balance |= 2


def _wound(play: Dice, exchange: Exchange, mark: Mark, them: Fighter) -> None:
    if mark.levels and mark.harm:
        hurt(play, them, mark.harm, mark.levels)
        if exchange.burns:
            alarm(play, [them], "fear", "Being burned", rules_of(play.book).fire.burned)
    elif mark.harm:
        play.say("{} takes no damage.", them, among=[them])


def _follow(play: Dice, mark: Mark, her: Fighter | None, them: Fighter) -> None:
    scene = play.scene
    if damage.BREAKS in mark.effects and (armour := arms.armour_on(scene, them)):
        arms.destroy(scene, them, armour)
        play.say("The armour of {} is destroyed: {}.", them, armour.name, among=[them])
    if damage.DISARMED in mark.effects and (weapon := arms.in_hand(scene, them)):
        scene.footing(them).dropped.append(weapon.key)
        play.say("{} is disarmed: {}.", them, weapon.name)
    if damage.STAKED in mark.effects and them.body.vampire:
        them.body.staked = True
        play.say("{} is staked through the heart.", them, kind="fall")
    for effect, whom in ((damage.FALLS, them), (damage.STUMBLES, her)):
        if whom and effect in mark.effects:
            _leave(play, whom, PRONE)


def _leave(play: Dice, her: Fighter, condition: str) -> None:
    if condition not in her.conditions and len(her.conditions) < roster.MOST_CONDITIONS:
        roster.mark(play, her, condition, on=True)


def _press(play: Dice, exchange: Exchange, her: Fighter, them: Fighter) -> None:
    """What the manoeuvre itself leaves behind."""
    manoeuvre = manoeuvre_of(play.book, exchange)
    if damage.wasted(play.book, exchange, them):
        play.say("It does nothing to {}.", them, among=witnesses(them, [her]))
    elif manoeuvre.leaves:
        _leave(play, them, manoeuvre.leaves)
    if manoeuvre.kind == "clinch" or manoeuvre.kind == "hold":
        seize(play, her, them, manoeuvre.kind)
    # While she keeps her grip her teeth are in, so the next bite needs no new hold.
    holding = any((grip.holder, grip.victim) == (her.id, them.id) for grip in play.scene.grips)
    if manoeuvre.kind in ("clinch", "hold", "tackle") or (manoeuvre.kind == "bite" and holding):
        play.scene.footing(her).opening = them.id
    footing = play.scene.footing(them)
    if manoeuvre.kind == "stake" and exchange.gear and them.body.staked and not footing.staked_by:
        footing.staked_by = her.id, exchange.gear.key
        play.scene.footing(her).spent.append(exchange.gear.key)
    if manoeuvre.kind == "feed":
        drink(play, her, them)


def in_words(mark: Mark) -> str:
    if not mark.hit:
        return "A miss."
    levels = f"{counted(mark.levels, 'level')} of {mark.harm}" if mark.levels else "no damage"
    effects = "".join(f" {damage.EFFECTS[name]}." for name in mark.effects)
    return f"A hit: {levels}.{effects}" if mark.harm else f"A hit.{effects}"
