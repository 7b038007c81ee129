"""Blood and Willpower in a fight with dice."""

from typing import Literal

from chronicle.figures import Part
from chronicle.rulebooks.schema import Rulebook
from combat.dice.rules.gear import Dice, rules_of
from combat.dice.rules.pools import CELERITY, STEELED, STEERED, dots, plan_for
from combat.dice.rules.rolls import Rolling, cast, prepare, spend_willpower
from combat.dice.rules.state import DiceScene
from combat.tracker.rules import blood
from combat.tracker.rules.health import felled, wounds_of
from combat.tracker.rules.play import InRound, Stale, Word
from combat.tracker.rules.state import Fighter
from sheets.blood.rules import healing
from sheets.rolls.rules import Plan


def _note_paid(play: Dice, her: Fighter, what: str) -> None:
    paid = play.scene.footing(her).paid
    if paid.get(what) == play.scene.round:
        raise Stale
    paid[what] = play.scene.round


class Surge(InRound[DiceScene]):
    """Blood for the stronger effect of Celerity or Potence, or for a burst of speed."""

    title = "A Discipline in a fight"
    fighter: Word
    power: Literal["Celerity", "Potence", "speed"]

    def apply(self, play: Dice) -> None:
        her, name = play.own(self.fighter), CELERITY if self.power == "speed" else self.power
        rating = dots(play.book, her, name)
        play.require(rating, f"{play.name(her)} has no {name}.")
        play.require(not felled(play.book, her.body), "She is down, and cannot act.")
        _note_paid(play, her, self.power)
        quick = rules_of(play.book).celerity_blood
        blood.pay_blood(play, her, quick if name == CELERITY else play.book.rolls.sure_blood)
        if self.power == "speed":
            play.say("{} moves in a blur.", her)
            play.say("{} has {} times her speed for the turn.", her, 1 + rating, among=[her])
        else:
            play.say("{} spends blood on {}.", her, name, among=None if name == CELERITY else [her])


class Resolve(InRound[DiceScene]):
    """Willpower, to ignore her wounds or to steer a frenzy for a turn."""

    title = "Willpower in a fight"
    fighter: Word
    steer: bool = False

    def apply(self, play: Dice) -> None:
        her = play.own(self.fighter)
        if self.steer and not her.body.frenzied:
            raise Stale
        _note_paid(play, her, STEERED if self.steer else STEELED)
        spend_willpower(play, her, play.book.beast.frenzy.steering if self.steer else 1)
        does = "steers her frenzy" if self.steer else "ignores her wounds"
        play.say("{} spends Willpower, and {} for the turn.", her, does, among=[her])


def heals_freely(book: Rulebook, scene: DiceScene, her: Fighter) -> bool:
    """With no roll, since she is doing nothing else."""
    unrolled = not (scene.round and book.blood.acting.rolled)
    return unrolled or bool(felled(book, her.body)) or scene.footing(her).stance == "healing"


def may_rest(scene: DiceScene, her: Fighter) -> bool:
    footing = scene.footing(her)
    return scene.turn == her.id and not (footing.actions or footing.stance or scene.exchange)


def healing_plan(book: Rulebook, scene: DiceScene, her: Fighter) -> Plan:
    rule = book.blood.acting
    against = [Part("Healing while acting", rule.difficulty)]
    return plan_for(book, scene, her, (rule.attribute, rule.ability), against, use="reflex")


class Heal(Rolling, blood.Heal):
    # She keeps her actions, and so must roll for it.
    acting: bool = False

    def apply(self, play: Dice) -> None:
        book, scene, her = play.book, play.scene, play.own(self.fighter)
        footing = scene.footing(her)
        if heals_freely(book, scene, her):
            # Having healed without a roll, she does not also act in this turn.
            if scene.round and book.blood.acting.rolled:
                footing.stance = "healing"
        elif not self.acting:
            play.require(may_rest(scene, her), "To heal and act in one turn, she must roll.")
            footing.stance = "healing"
        elif wounds_of(her.body, self.kind) and not healing(book, self.kind).rest:
            roll = prepare(play, her, "Healing", healing_plan(book, scene, her), self.faces)
            if not cast(play, roll, secret=self.secretly(play), private=True):
                return self._fail(play, her)
        return super().apply(play)

    def _fail(self, play: Dice, her: Fighter) -> None:
        # Paid either way, so that she cannot roll with blood that she could not have spent.
        points = healing(play.book, self.kind).blood
        blood.pay_blood(play, her, points)
        if not play.book.blood.acting.wastes_blood:
            her.body.blood += points
        lost = ", and the blood is lost" * play.book.blood.acting.wastes_blood
        play.say("The wound of {} does not close{}.", her, lost, among=[her])
