from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from chronicle import clock
from chronicle.figures import plain
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Chronicle, Member
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from sheets.characters.staff import flag_own
from sheets.models import Character

LARGEST_AWARD = 200


def today(chronicle: Chronicle) -> date:
    return clock.now().astimezone(chronicle.zone).date()


def award_xp(
    storyteller: Member,
    characters: Iterable[Character],
    amount: Decimal,
    *,
    category: str,
    earned_on: date | None = None,
    reason: str,
    staff_note: str = "",
) -> None:
    title = f"Awarded {plain(amount)} XP"
    with open_entry(storyteller, "xp.award", title, reason=reason, staff_note=staff_note) as entry:
        if not 0 < amount <= LARGEST_AWARD:
            raise Refusal(f"An award is more than 0 XP and at most {LARGEST_AWARD}.")
        if earned_on and earned_on > today(entry.chronicle):
            raise Refusal("XP cannot have been earned on a date that is still to come.")
        awarded = entry.load_all(Character, dict.fromkeys(each.pk for each in characters))
        with entry.together():
            for character in awarded:
                if character.is_gone:
                    raise Refusal(f"{character} is {character.get_state_display().lower()}.")
                grant_xp(entry, character, amount, category=category, earned_on=earned_on)
        flag_own(entry, awarded)
        tell(
            Word(
                each.player_id,
                f"{each} earned {plain(amount)} XP: {reason}",
                storyteller.url("history", each.pk),
            )
            for each in awarded
            if each.player_id
        )


def grant_xp(
    entry: OpenEntry,
    character: Character,
    amount: Decimal,
    *,
    category: str,
    earned_on: date | None = None,
) -> None:
    earned = {"category": category, "earned_on": (earned_on or today(entry.chronicle)).isoformat()}
    entry.add(character, "xp_earned", amount, detail=earned)
    entry.add(character, "xp_unspent", amount)


def shortfall(character: Character, price: Decimal | int, costs: str) -> str:
    """Why she cannot pay, as the end of a sentence that `costs` begins."""
    short = character.xp_unspent < price
    return f"{costs}; {character} has {plain(character.xp_unspent)}." if short else ""


def spend_xp(entry: OpenEntry, character: Character, price: Decimal | int, costs: str) -> None:
    if why_not := shortfall(character, price, costs):
        raise Refusal(why_not)
    entry.add(character, "xp_unspent", -price)
