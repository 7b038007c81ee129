"""Dots that the story hands over, to be paid for later."""

from dataclasses import dataclass, replace

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.characters.reading import refuse_unless
from sheets.characters.rules import HIGHEST_RATING, TraitKey, departures
from sheets.characters.staff import flag_own
from sheets.models import Character, Trait
from sheets.purchases import reading, rules
from sheets.purchases.requests import check_approver, tell_asker
from sheets.roster.naming import face
from sheets.seats.checks import against_rising
from sheets.seats.rules import GROUP as INFLUENCE
from sheets.traits.services import check_unrecorded, trait_row

ACTS = {"granted": "Granted by", "ceded": "Ceded by", "lost": "Lost to her by"}


@dataclass(frozen=True)
class CourtAct:
    by: Character
    how: str


def earn(
    storyteller: Member,
    character: Character,
    key: TraitKey,
    *,
    act: CourtAct | None = None,
    seen: int | None = None,
    override: bool = False,
    reason: str,
    staff_note: str = "",
) -> None:
    """Hand her one hollow dot. `seen` is how many dots, paid or not, the storyteller saw."""
    with open_entry(storyteller, "xp.earn", "", reason=reason, staff_note=staff_note) as entry:
        book, character = entry.chronicle.book, entry.load(character)
        check_approver(entry, storyteller, character)
        refuse_unless(True, character)
        if not reason.strip():
            raise Refusal("Say how she earned it.")
        if rules.is_generation(key[1]):
            raise Refusal(rules.NEVER_GENERATION)
        if reading.switched_off(entry.chronicle, key[0]) or not rules.is_earned(book, key[0]):
            raise Refusal(f"{key[1]} is not earned before it is bought.")
        buyer = reading.account_of(character).buyer
        key = reading.spelt(entry.chronicle, buyer, *key)
        dots = buyer.sheet.traits.get(key, 0) + buyer.earned.get(key, 0)
        if seen not in (None, dots):
            raise Refusal(f"{key[1]} has just changed. Look at her dots, then send this again.")
        if dots >= HIGHEST_RATING:
            raise Refusal(f"No trait goes above {HIGHEST_RATING}.")
        entry.record.title = f"Earned {key[1]} {dots + 1}"
        after = replace(buyer.sheet, traits={**buyer.sheet.traits, key: dots + 1})
        broken = departures(book, after, buyer.sheet)
        if key[0] == INFLUENCE:
            broken = against_rising(entry.chronicle, character, key[1])
        if rules.ware_of(book, key[0]) == "status":
            broken += _before_the_court(entry, storyteller, character, key, act)
        if broken and not override:
            raise Refusal(f"{' '.join(broken)} To go ahead anyway, tick “Override the rules”.")
        if broken:
            entry.depart_from(broken, instead=True)
        if not (row := trait_row(entry, character, key)):
            row = Trait(chronicle=entry.chronicle, character=character, group=key[0], name=key[1])
            row.rating = 0
            with entry.routine():
                entry.create(row)
        entry.rely_on_value(row, "earned")
        entry.add(row, "earned", 1)
        told = f"{character} earned {key[1]} {dots + 1}. {rules.counts_once(book)}"
        tell_asker(storyteller, character, told)


def _before_the_court(
    entry: OpenEntry, storyteller: Member, character: Character, key: TraitKey, act: CourtAct | None
) -> list[str]:
    """Record who and how, and take the dot from one who cedes or loses it."""
    if not act:
        return ["Status is earned only by an act of the court: name who, and how."]
    giver = entry.load(act.by)
    if giver == character:
        raise Refusal("She cannot give Status to herself.")
    entry.record.reason = f"{ACTS[act.how]} {face(giver)}. {entry.record.reason}"
    entry.record.detail["court"] = {"how": act.how, "by": giver.pk}
    theirs = trait_row(entry, giver, key)
    standing = theirs.rating if theirs else 0
    if act.how != "granted":
        if not (theirs and standing):
            raise Refusal(f"{giver} has no {key[1]} to give up.")
        check_unrecorded(giver, theirs, standing - 1)
        entry.add(theirs, "rating", -1)
        flag_own(entry, [giver])
        lost = f"{giver} {act.how} a dot of {key[1]} to {face(character)}."
        tell_asker(storyteller, giver, lost)
    needed = entry.chronicle.book.advancement.court_standing
    if giver.is_gone or not giver.is_vampire or standing < needed:
        return [f"An act of the court takes a Kindred in play with {key[1]} {needed} or more."]
    return []
