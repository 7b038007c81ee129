"""Frenzy and Rötschreck in a fight."""

from collections.abc import Iterable
from typing import Literal

from chronicle.figures import counted
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from combat.dice.rules.gear import Dice
from combat.dice.rules.pools import standing, wills
from combat.dice.rules.rolls import Rolling, cast, prepare
from combat.dice.rules.state import DiceScene, Dread
from combat.dice.rules.turns import has_a_turn
from combat.tracker.rules.play import Command, InRound, Stale, Word
from combat.tracker.rules.state import Fighter
from sheets.beast.rules import VirtueTest, is_hungry, plan_test

Peril = Literal["rage", "fear"]
PERILS = {"rage": "frenzy", "fear": "Rötschreck"}


def alarm(play: Dice, fighters: Iterable[Fighter], peril: Peril, cause: str, level: int) -> None:
    """Each Kindred among them faces it, unless she already faces as bad."""
    scene = play.scene
    for her in fighters:
        taken = her.body.frenzied and her.body.fleeing == (peril == "fear")
        if taken or not (her.body.vampire and has_a_turn(her)):
            continue
        faced = [each for each in scene.dreads if (each.fighter, each.peril) == (her.id, peril)]
        if faced and faced[0].level >= level:
            continue
        scene.dreads = [each for each in scene.dreads if each not in faced]
        dread = Dread(id=play.fresh(), fighter=her.id, peril=peril, cause=cause, level=level)
        scene.dreads.append(dread)
        play.say("{} must roll against {}: {}.", her, PERILS[peril], cause, among=[her])


def virtue_test(book: Rulebook, scene: DiceScene, dread: Dread) -> VirtueTest:
    her = scene.fighter(dread.fighter)
    return plan_test(book, standing(her), dread.peril, dread.level, will=wills(scene, her))


class Provoke(InRound[DiceScene]):
    staff_only = True
    # Empty for every Kindred in the scene.
    fighter: Word = ""
    cause: Word

    def apply(self, play: Dice) -> None:
        frenzy = play.book.beast.frenzy
        peril: Peril = "fear" if self.cause in frenzy.fear else "rage"
        if not (trigger := (frenzy.rage | frenzy.fear).get(self.cause)):
            raise Refusal(f"The rulebook does not list “{self.cause}”. Choose another.")
        named = [play.own(self.fighter)] if self.fighter else play.scene.present
        stirred = [
            h for h in named if not trigger.needs_hunger or is_hungry(play.book, standing(h))
        ]
        alarm(play, stirred, peril, self.cause, trigger.level)
        if not play.events:
            hunger = " It provokes only the hungry." * trigger.needs_hunger
            raise Refusal(f"No Kindred there has anything new to roll for.{hunger}")


class OnDread(Command[DiceScene]):
    title = "The Beast in a fight"
    dread: Word

    def find(self, play: Dice) -> tuple[Dread, Fighter]:
        dread = next((each for each in play.scene.dreads if each.id == self.dread), None)
        if not dread:
            raise Stale
        play.scene.dreads.remove(dread)
        return dread, play.own(dread.fighter)


class Resist(Rolling, OnDread):
    def apply(self, play: Dice) -> None:
        (dread, her), scene = self.find(play), play.scene
        play.require(dread.due <= scene.round, "Her successes have bought her more time.")
        test = virtue_test(play.book, scene, dread)
        roll = prepare(play, her, test.virtue, test.plan, self.faces)
        gained = cast(play, roll, secret=self.secretly(play), private=True)
        if not gained:
            _succumb(play, her, dread, prolonged=roll.botch)
        elif dread.successes + gained >= test.successes:
            play.say("{} masters the Beast.", her, among=[her])
        else:
            due = scene.round + gained if scene.round else 0
            again = {"id": play.fresh(), "successes": dread.successes + gained, "due": due}
            dread.secret |= self.secretly(play)
            scene.dreads.append(dread.model_copy(update=again))
            # The turns are her successes, which a secret roll does not tell.
            time = "now" if self.secretly(play) else counted(gained, "turn")
            play.say("{} holds it off for {}.", her, time, among=[her])


class GiveIn(OnDread):
    def apply(self, play: Dice) -> None:
        dread, her = self.find(play)
        _succumb(play, her, dread, prolonged=False)


class Spare(OnDread):
    """She did not see it, or the danger has passed."""

    staff_only = True

    def apply(self, play: Dice) -> None:
        dread, her = self.find(play)
        play.say("{} need not roll against {}.", her, PERILS[dread.peril], among=[her])


class ForAll(Command[DiceScene]):
    """Every roll that is due is made, or everyone is excused."""

    staff_only = True
    title = OnDread.title
    # The first of those that she was shown.
    dread: Word
    roll: bool = True

    def apply(self, play: Dice) -> None:
        due = [each for each in play.scene.dreads if each.due <= play.scene.round]
        if not due or due[0].id != self.dread:
            raise Stale
        for each in due:
            (Resist if self.roll else Spare)(dread=each.id).apply(play)


def _succumb(play: Dice, her: Fighter, dread: Dread, *, prolonged: bool) -> None:
    body = her.body
    body.frenzied, body.fleeing = True, dread.peril == "fear"
    body.prolonged |= prolonged
    play.say("{} is taken by {}.", her, PERILS[dread.peril], kind="fall")


class Calm(Command[DiceScene]):
    staff_only = True
    title = "The Beast let go"
    fighter: Word

    def apply(self, play: Dice) -> None:
        her = play.own(self.fighter)
        if not her.body.frenzied:
            raise Stale
        her.body.calm()
        play.say("The Beast lets go of {}.", her)
