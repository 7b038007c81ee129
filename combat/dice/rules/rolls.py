"""Rolling a plan, with the server's dice or with real ones."""

from collections.abc import Sequence

from pydantic import BaseModel

from chronicle.dice.rules import read, typed_faces
from chronicle.figures import counted
from chronicle.refusal import Refusal
from combat.dice.rules.gear import Dice
from combat.dice.rules.pools import WILLPOWER, has_used
from combat.dice.rules.state import Roll
from combat.tracker.rules.blood import pay_willpower
from combat.tracker.rules.play import STAFF_ALONE, Sentence
from combat.tracker.rules.state import Fighter
from sheets.rolls.rules import Plan


class Rolling(BaseModel):
    """What staff can add to any command that rolls."""

    faces: Sentence = ""
    # For the other roll, where a command makes two.
    their_faces: Sentence = ""
    secret: bool = False

    def secretly(self, play: Dice) -> bool:
        return self.secret and play.by.runs


def prepare(play: Dice, her: Fighter, title: str, plan: Plan, typed: str = "") -> Roll:
    """Willpower is declared before the roll, so it is paid for here."""
    play.require(not plan.obstacle, plan.obstacle)
    if plan.from_willpower:
        spend_willpower(play, her)
        play.scene.footing(her).intent.will = False
    roll = Roll(fighter=her.id, title=title, plan=plan)
    enter(play, roll, typed)
    return roll


def spend_willpower(play: Dice, her: Fighter, points: int = 1) -> None:
    again = has_used(play.scene, her, WILLPOWER)
    play.require(not again, f"{play.name(her)} has spent Willpower this turn already.")
    pay_willpower(play, her, points)
    play.scene.footing(her).used[WILLPOWER] = play.scene.round


def enter(play: Dice, roll: Roll, typed: str) -> None:
    if not typed:
        return
    if not play.by.runs:
        raise Refusal("Only a storyteller or narrator can enter real dice.")
    try:
        faces = typed_faces(typed)
    except ValueError as error:
        raise Refusal(str(error)) from None
    if len(faces) != roll.plan.count:
        wanted = counted(roll.plan.count, "die", "dice")
        raise Refusal(f"{roll.title} is {wanted}, and you gave {len(faces)}.")
    roll.faces, roll.real = faces, True


def outcome(roll: Roll) -> str:
    if roll.successes:
        return counted(roll.successes, "success", "successes")
    return "a botch" if roll.botch else "no successes"


def witnesses(her: Fighter, against: Sequence[Fighter]) -> list[Fighter] | None:
    """Who hears what she does. Against the hidden, telling everyone would betray them."""
    unseen = against and not her.hidden and all(each.hidden for each in against)
    return [her, *against] if unseen else None


def cast(
    play: Dice,
    roll: Roll,
    *,
    secret: bool = False,
    private: bool = False,
    against: Sequence[Fighter] = (),
) -> int:
    """Others hear how many successes it was, unless it is `private`. Only she hears the dice."""
    plan, her = roll.plan, play.scene.fighter(roll.fighter)
    if roll.faces is None:
        roll.faces = [play.draw(10) + 1 for _ in range(plan.count)]
    result = read(
        roll.faces,
        plan.target,
        specialty=bool(plan.specialty),
        certain=plan.certain,
        ones_count=plan.ones_count,
    )
    roll.successes, roll.botch = result.successes, result.botch
    among = STAFF_ALONE if secret else [her] if private else witnesses(her, against)
    play.say("{}, {}: {}.", her, roll.title, outcome(roll), among=among)
    dice = f"{'Real dice' if roll.real else 'Dice'} {' '.join(map(str, roll.faces)) or 'none'}"
    sure = f", with {plan.certain} certain" * bool(plan.certain)
    text = "{} at difficulty {}{}{}."
    among = STAFF_ALONE if secret else [her]
    play.say(text, dice, plan.target, sure, ", in secret" * secret, among=among, kind="dice")
    return result.successes
