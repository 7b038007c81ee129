"""Casting dice or throwing a sign, and keeping what fell."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from chronicle.dice import source
from chronicle.dice.rules import Result, read
from chronicle.dice.throws import Sign, Throw, judge
from chronicle.figures import Part, counted, store_parts
from chronicle.journal.writing import OpenEntry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.characters.staff import flag_own
from sheets.models import Character
from sheets.rolls.models import HARMLESS_ONES, Roll
from sheets.rolls.rules import Plan


@dataclass(frozen=True)
class Hand:
    """How a test is made: on the server, or by staff entering what really fell."""

    sign: Sign | None = None
    real_throw: Throw | None = None
    real_faces: Sequence[int] | None = None
    dice: source.Dice = source.roll
    opponent: Callable[[], Sign] = source.throw


def cast(
    entry: OpenEntry, member: Member, character: Character, plan: Plan, hand: Hand, roll: Roll
) -> Result:
    """Roll the plan. `roll` arrives with its purpose, and is completed and kept."""
    if hand.sign or hand.real_throw:
        raise Refusal("This is rolled with dice, not thrown.")
    if plan.specialty:
        roll.remarks.append(f"Tens count two for {plan.specialty}")
    for part in (Part(entry.chronicle.book.words.willpower, plan.from_willpower), *plan.sure):
        if part.amount:
            roll.remarks.append(f"{counted(part.amount, 'success', 'successes')} from {part.label}")
    if plan.sure and not plan.blood:
        roll.remarks.append("The blood was paid earlier in the turn")
    if not plan.ones_count:
        roll.remarks.append(HARMLESS_ONES)
    if hand.real_faces is None:
        roll.faces = list(hand.dice(plan.count))
    else:
        _vouch(entry, member, character)
        if len(hand.real_faces) != plan.count:
            wanted = counted(plan.count, "die", "dice")
            raise Refusal(f"The pool is {wanted}, and you gave {len(hand.real_faces)}.")
        roll.faces = list(hand.real_faces)
        roll.remarks.append("Real dice, entered by staff")
    result = read(
        roll.faces,
        plan.target,
        specialty=bool(plan.specialty),
        certain=plan.certain,
        ones_count=plan.ones_count,
    )
    roll.dice, roll.difficulty = store_parts(plan.dice), store_parts(plan.difficulty)
    roll.outcome = result.outcome
    _keep(entry, character, roll)
    return result


def throw(entry: OpenEntry, member: Member, character: Character, hand: Hand, roll: Roll) -> Throw:
    if hand.real_throw:
        _vouch(entry, member, character)
        result = hand.real_throw
        roll.remarks.append("A real throw, entered by staff")
    elif hand.sign:
        theirs = hand.opponent()
        result = judge(hand.sign, theirs)
        roll.remarks.append(f"{hand.sign.capitalize()} against {theirs}")
    else:
        raise Refusal("This is thrown, not rolled. Choose rock, paper or scissors.")
    roll.outcome = result.capitalize()
    _keep(entry, character, roll)
    return result


def spend_willpower(entry: OpenEntry, character: Character, points: int) -> None:
    if character.willpower < points:
        word = entry.chronicle.book.words.willpower
        raise Refusal(f"That takes {points} {word}, and {character} has {character.willpower}.")
    entry.add(character, "willpower", -points)


def check_terms(shown: str | None, now: str) -> None:
    if shown is not None and shown != now:
        raise Refusal("Things have changed since this was drawn. Look again before you go on.")


def _vouch(entry: OpenEntry, member: Member, character: Character) -> None:
    if not member.runs_scenes:
        raise Refusal("Only a storyteller or narrator can enter a real result.")
    flag_own(entry, [character])


def _keep(entry: OpenEntry, character: Character, roll: Roll) -> None:
    roll.character, roll.night, roll.purpose = character, entry.chronicle.night, roll.purpose[:120]
    entry.create(roll)
