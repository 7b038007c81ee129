"""What else she can do with her turn."""

from pydantic import Field

from chronicle.figures import Part
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from combat.dice.rules import gear as arms
from combat.dice.rules.gear import Dice
from combat.dice.rules.pools import dots, plan_for
from combat.dice.rules.rolls import Rolling, cast, prepare, spend_willpower
from combat.dice.rules.state import PRONE, DiceScene
from combat.dice.rules.turns import (
    Action,
    bound,
    climb,
    driven,
    end_turn,
    forbid,
    pinned,
    stopped,
)
from combat.tracker.rules.play import STAFF_ALONE, InMoment, Stale, Word
from combat.tracker.rules.roster import mark
from combat.tracker.rules.state import Fighter
from sheets.rolls.rules import Plan


def hindered(book: Rulebook, scene: DiceScene, her: Fighter, *, whole_turn: bool = False) -> str:
    """Why she cannot take a calm, physical action."""
    late = "That takes her whole turn, and she has already acted."
    return (
        stopped(book, scene, her)
        or pinned(scene, her)
        or driven(scene, her)
        or late * bool(whole_turn and scene.footing(her).actions)
    )


def _take_the_turn(play: Dice, her: Fighter) -> None:
    if play.scene.round:
        play.scene.footing(her).stance = "busy"
    if play.scene.turn == her.id:
        end_turn(play)


class FullDefence(InMoment[DiceScene]):
    """On her turn, or when she is attacked before she has done anything."""

    fighter: Word

    def apply(self, play: Dice) -> None:
        scene, her = play.scene, play.own(self.fighter)
        if not scene.round:
            raise Refusal(
                "Full defence lasts until her next turn, so it waits for the first round."
            )
        forbid(play, hindered(play.book, scene, her, whole_turn=True))
        scene.footing(her).stance, scene.footing(her).actions = "defence", 0
        play.say("{} does nothing but defend.", her)
        if scene.turn == her.id and not scene.exchange:
            end_turn(play)


class Reload(Action):
    title = "Willpower in a fight"
    gear: Word
    # A second gun, for a point of Willpower.
    second: Word = ""

    def act(self, play: Dice, her: Fighter) -> None:
        scene, wanted = play.scene, {self.gear, self.second} - {""}
        guns = [g for g in arms.to_hand(scene, her) if g.key in wanted and arms.is_ranged(g)]
        if not guns or len(guns) != len(wanted):
            raise Refusal(f"{play.name(her)} has no such gun to hand.")
        forbid(play, hindered(play.book, scene, her, whole_turn=True), bound(scene, her))
        if len(guns) > 1:
            spend_willpower(play, her)
        for gun in guns:
            scene.footing(her).loaded[gun.key] = arms.reloaded(scene, her, gun)
        climb(play, her)
        play.say(
            "{} reloads {}.", her, "both guns" if len(guns) > 1 else f"her {guns[0].name.lower()}"
        )
        _take_the_turn(play, her)


class Aim(Action):
    target: Word

    def act(self, play: Dice, her: Fighter) -> None:
        them, footing = play.other(self.target), play.scene.footing(her)
        if them is her:
            raise Refusal("She cannot aim at herself.")
        forbid(play, hindered(play.book, play.scene, her, whole_turn=True), bound(play.scene, her))
        turns = footing.aimed + 1 if footing.aimed_at == them.id else 1
        climb(play, her)
        footing.aimed_at, footing.aimed = them.id, min(turns, dots(play.book, her, "Perception"))
        footing.intent.target = them.id
        play.say("{} takes aim at {}.", her, them, among=[her])
        # She can still defend herself, which spoils the aim.
        if play.scene.turn == her.id:
            end_turn(play)


class Rise(Action):
    def act(self, play: Dice, her: Fighter) -> None:
        if PRONE not in her.conditions:
            raise Stale
        forbid(play, stopped(play.book, play.scene, her), pinned(play.scene, her))
        climb(play, her)
        mark(play, her, PRONE, on=False)


class PickUp(Action):
    gear: Word

    def act(self, play: Dice, her: Fighter) -> None:
        scene, footing = play.scene, play.scene.footing(her)
        gear = arms.with_key(arms.owned(scene, her), self.gear)
        if not gear or gear.key not in footing.dropped:
            raise Stale
        forbid(play, stopped(play.book, scene, her), pinned(scene, her))
        climb(play, her)
        footing.dropped.remove(gear.key)
        play.say("{} picks up her {}.", her, gear.name.lower())


def other_plan(
    book: Rulebook, scene: DiceScene, her: Fighter, names: tuple[str, str], difficulty: int
) -> Plan:
    return plan_for(book, scene, her, names, [Part("As set", difficulty)], use="action")


def rollable(book: Rulebook, keys: tuple[str, ...]) -> list[str]:
    return [name for key in keys for name in book.group[key].names]


class Other(Rolling, Action):
    """Anything that the tracker does not know, such as a power. It climbs the ladder too."""

    title = "Willpower in a fight"
    what: Word = ""
    # Without one, nothing is rolled.
    attribute: Word = ""
    ability: Word = ""
    difficulty: int = Field(6, ge=2, le=10)

    def act(self, play: Dice, her: Fighter) -> None:
        book, scene, what = play.book, play.scene, self.what or "Another action"
        forbid(play, stopped(book, scene, her))
        if self.attribute not in ("", *rollable(book, book.rolls.attribute_groups)):
            raise Refusal(f"The rulebook has no Attribute called “{self.attribute}”.")
        if self.ability not in ("", *rollable(book, book.rolls.ability_groups)):
            raise Refusal(f"The rulebook has no Ability called “{self.ability}”.")
        if self.attribute in book.group["physical"].names:
            forbid(play, pinned(scene, her))
        if self.attribute:
            plan = other_plan(book, scene, her, (self.attribute, self.ability), self.difficulty)
            cast(play, prepare(play, her, what, plan, self.faces), secret=self.secretly(play))
        else:
            play.say("{}: {}.", her, what, among=STAFF_ALONE if self.secretly(play) else None)
        climb(play, her)
