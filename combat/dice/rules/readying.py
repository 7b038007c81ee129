"""What costs no action: her target and intent, cover, armour, and the narrator's settings."""

from pydantic import Field

from chronicle.refusal import Refusal
from combat.dice.rules import gear as arms
from combat.dice.rules.gear import Dice, rules_of
from combat.dice.rules.state import DiceScene
from combat.tracker.rules.play import STAFF_ALONE, Command, Word
from combat.tracker.rules.state import Gear

MOST_LENT = 12


class Face(Command[DiceScene]):
    fighter: Word
    target: Word

    def apply(self, play: Dice) -> None:
        her, them = play.own(self.fighter), play.other(self.target)
        intent = play.scene.footing(her).intent
        if intent.target not in ("", them.id):
            # These were of the other one.
            intent.yards, intent.position, intent.called, intent.others = None, "", "", []
        intent.target = them.id
        play.say("{} turns to {}.", her, them, among=[her], kind="dice")


class Ready(Command[DiceScene]):
    """Every field of her intent but the target and Willpower."""

    fighter: Word
    others: list[Word] = Field([], max_length=20)
    yards: int | None = Field(None, ge=0, le=5000)
    rounds: int = Field(2, ge=2, le=20)
    called: Word = ""
    position: Word = ""
    scope: bool = False
    specialty: Word = ""
    # Another action's pool, so that it can be shown before it is rolled.
    attribute: Word = ""
    ability: Word = ""
    difficulty: int = Field(6, ge=2, le=10)

    def apply(self, play: Dice) -> None:
        her, rules = play.own(self.fighter), rules_of(play.book)
        if self.called not in ("", *rules.called_shots) or self.position not in (
            "",
            *rules.positions,
        ):
            raise Refusal("The rulebook has no such called shot or position. Choose another.")
        footing = play.scene.footing(her)
        given = self.model_dump(exclude={"fighter", "at", "overrule"})
        given["others"] = [play.other(id).id for id in self.others]
        footing.intent = footing.intent.model_copy(update=given)
        play.say("{} readies herself.", her, among=[her], kind="dice")


class Will(Command[DiceScene]):
    """The point is paid when she rolls."""

    fighter: Word
    on: bool = True

    def apply(self, play: Dice) -> None:
        her = play.own(self.fighter)
        play.scene.footing(her).intent.will = self.on
        means = "means to put" if self.on else "will not put"
        play.say("{} {} Willpower into her next roll.", her, means, among=[her], kind="dice")


class Cover(Command[DiceScene]):
    fighter: Word
    cover: Word = ""

    def apply(self, play: Dice) -> None:
        scene, her = play.scene, play.own(self.fighter)
        if self.cover not in ("", *rules_of(play.book).cover):
            raise Refusal("The rulebook has no such cover. Choose another.")
        hers = not scene.exchange and (scene.turn == her.id or not scene.round)
        if not (hers or play.by.runs):
            raise Refusal("She takes cover on her own turn.")
        scene.footing(her).cover = self.cover
        play.say("{} has {}.", her, f"cover: {self.cover.lower()}" if self.cover else "no cover")


class Wear(Command[DiceScene]):
    fighter: Word
    gear: Word = ""

    def apply(self, play: Dice) -> None:
        scene, her = play.scene, play.own(self.fighter)
        suit = next((g for g in arms.owned(scene, her) if g.key == self.gear and g.armour), None)
        if self.gear and not suit:
            raise Refusal(f"{play.name(her)} has no such armour.")
        if (scene.round or scene.exchange) and not play.by.runs:
            raise Refusal("Once the fight has begun, the narrator says what she has on.")
        scene.footing(her).worn = self.gear
        play.say("{} wears {}.", her, suit.name.lower() if suit else "no armour", among=[her])


class Arm(Command[DiceScene]):
    """Made by the service from the catalogue. It is theirs for this scene, and on no sheet."""

    staff_only = True
    fighters: list[Word] = Field(max_length=100)
    gear: Gear

    def apply(self, play: Dice) -> None:
        if not self.fighters:
            raise Refusal("Tick those who have it.")
        for her in map(play.own, dict.fromkeys(self.fighters)):
            footing, gear = play.scene.footing(her), self.gear.model_copy()
            if len(footing.lent) >= MOST_LENT:
                raise Refusal(f"{her} has been handed {MOST_LENT} things already.")
            gear.key = play.fresh()
            footing.lent.append(gear)
            footing.worn = gear.key if gear.armour else footing.worn
            play.say("{} has to hand: {}.", her, gear.name, among=[her])


class Outnumber(Command[DiceScene]):
    staff_only = True
    fighter: Word
    # Left empty, the tracker counts those who last attacked her.
    enemies: int | None = Field(None, ge=0, le=100)

    def apply(self, play: Dice) -> None:
        her = play.own(self.fighter)
        play.scene.footing(her).enemies = self.enemies
        counted = "as the tracker counts" if self.enemies is None else self.enemies
        play.say("Enemies on {}: {}.", her, counted, among=[her])


class ExtrasDefend(Command[DiceScene]):
    staff_only = True
    on: bool = True

    def apply(self, play: Dice) -> None:
        play.scene.extras_defend = self.on
        text = "Extras defend by themselves." if self.on else "The narrator answers for extras."
        play.say(text, among=STAFF_ALONE)
