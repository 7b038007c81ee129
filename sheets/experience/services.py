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
from sheets.experience.cap import AWARD, PastCap, within_cap
from sheets.experience.holding import lacking, xp_held
from sheets.models import Character

LARGEST_AWARD = 200
NO_XP = (
    "This chronicle has no XP. Characters advance through the story, and by the cards won in "
    "the auction at a chapter's end."
)


def today(chronicle: Chronicle) -> date:
    return clock.now().astimezone(chronicle.zone).date()


def award_xp(
    storyteller: Member,
    characters: Iterable[Character],
    amount: Decimal,
    *,
    category: str,
    earned_on: date | None = None,
    past_cap: PastCap = "refuse",
    reason: str,
    staff_note: str = "",
) -> dict[Character, Decimal]:
    """Returns what each received, which the monthly cap may have trimmed."""
    title = f"Awarded {plain(amount)} XP"
    with open_entry(storyteller, AWARD, title, reason=reason, staff_note=staff_note) as entry:
        earned_on = earned_on or today(entry.chronicle)
        check_award(entry.chronicle, amount, earned_on)
        awarded = entry.load_all(Character, dict.fromkeys(each.pk for each in characters))
        for character in awarded:
            if character.is_gone:
                raise Refusal(f"{character} is {character.get_state_display().lower()}.")
            check_earner(character)
        shares = within_cap(entry, awarded, amount, earned_on, past_cap)
        if any(share != amount for share in shares.values()):
            entry.record.title = f"Awarded up to {plain(amount)} XP"
        with entry.together():
            for character, share in shares.items():
                grant_xp(entry, character, share, category=category, earned_on=earned_on)
        flag_own(entry, shares)
        tell(
            Word(
                each.player_id,
                f"{each} earned {plain(share)} XP for {category}: {reason}",
                storyteller.url("history", each.pk),
            )
            for each, share in shares.items()
            if each.player_id
        )
    return shares


def check_uses_xp(chronicle: Chronicle) -> None:
    if not chronicle.book.karma.uses_xp:
        raise Refusal(NO_XP)


def check_award(chronicle: Chronicle, amount: Decimal, earned_on: date) -> None:
    check_uses_xp(chronicle)
    if not 0 < amount <= LARGEST_AWARD:
        raise Refusal(f"An award is more than 0 XP and at most {LARGEST_AWARD}.")
    if earned_on > today(chronicle):
        raise Refusal("XP cannot have been earned on a date that is still to come.")


def check_earner(character: Character) -> None:
    if character.visiting:
        raise Refusal(f"{character} is visiting, and earns her XP in her own game.")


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
    return lacking(character, price, xp_held(character), costs) if price else ""


def spend_xp(entry: OpenEntry, character: Character, price: Decimal | int, costs: str) -> None:
    if price:
        check_uses_xp(entry.chronicle)
    if why_not := shortfall(character, price, costs):
        raise Refusal(why_not)
    entry.add(character, "xp_unspent", -price)
