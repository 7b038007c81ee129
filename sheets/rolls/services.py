from chronicle.journal.writing import open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.blood.reading import spender
from sheets.characters.reading import may_tend, refuse_unless
from sheets.items.reading import tools_of
from sheets.models import Character, State
from sheets.rolls.casting import Hand, cast, check_terms, spend_willpower
from sheets.rolls.models import Roll
from sheets.rolls.reading import standing_of
from sheets.rolls.rules import Ask, plan_roll


def make_roll(
    member: Member,
    character: Character,
    ask: Ask,
    hand: Hand,
    *,
    purpose: str = "",
    shown: str | None = None,
) -> Roll:
    with open_entry(member, "roll.make", "Made a roll") as entry:
        character = entry.load(character)
        refuse_unless(may_tend(member, character), character)
        if character.state == State.TORPOR:
            raise Refusal(f"{character} is in torpor, and rolls nothing until she wakes.")
        her = standing_of(entry.chronicle, character)
        plan = plan_roll(entry.chronicle.book, her, ask, tuple(tools_of(character)))
        if plan.obstacle:
            raise Refusal(plan.obstacle)
        check_terms(shown, plan.terms)
        spend_willpower(entry, character, 1 if ask.willpower else 0)
        if plan.blood:
            entry.add(spender(entry, member, character), "blood", -plan.blood)
        rated = " + ".join(map(her.called, ask.names))
        names = ": ".join(filter(None, (ask.kind.capitalize(), rated))) or "No rating"
        roll = Roll(purpose=f"{purpose} ({names})" if purpose else names)
        cast(entry, member, character, plan, hand, roll)
    return roll
