"""Damage past a full track, and the way back."""

from chronicle.figures import counted, long_date
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.notices.services import tell_staff
from chronicle.refusal import Refusal
from sheets.blood.reading import UNCONSCIOUS
from sheets.blood.spans import torpor_ends
from sheets.characters.reading import may_tend, refuse_unless, traits_of
from sheets.characters.rules import HUMANITY
from sheets.characters.staff import flag_own, tell_player
from sheets.conditions.services import begin, conditions_of, end_all
from sheets.models import Character, State
from sheets.vitals.rules import blow
from sheets.vitals.services import DYING, fall_into_torpor, rise, set_wounds

OUTCOMES = {
    "unconscious": "is knocked unconscious",
    "torpor": "falls into torpor",
    "death": "dies, once a storyteller confirms it",
}


def has(entry: OpenEntry, character: Character, kind: str) -> bool:
    return conditions_of(entry.chronicle, character).filter(kind=kind).exists()


def take_damage(
    member: Member, character: Character, kind: str, levels: int, *, knowing: bool = False
) -> str:
    """Returns what followed, if anything. She goes past the track only `knowing` it."""
    with open_entry(member, "blood.damage", f"Took {counted(levels, 'level')} of {kind}") as entry:
        character = entry.load(character)
        refuse_unless(may_tend(member, character), character)
        was, torpid = character.wounds, character.state == State.TORPOR
        struck = blow(
            entry.chronicle.book, was, kind, levels, vampire=character.is_vampire, torpid=torpid
        )
        outcome = struck.outcome
        if outcome == "death":
            repeated = has(entry, character, DYING)
        else:
            repeated = torpid or (outcome == "unconscious" and has(entry, character, UNCONSCIOUS))
        outcome = "" if repeated else outcome
        if not outcome and struck.wounds == was:
            raise Refusal(f"More {kind} damage can do nothing more to {character}.")
        if outcome and not knowing:
            raise Refusal(f"With that, {character} {OUTCOMES[outcome]}. Tick the box to go on.")
        set_wounds(entry, character, struck.wounds)
        if outcome:
            go_down(entry, member, character, outcome)
    return outcome


def go_down(entry: OpenEntry, member: Member, character: Character, outcome: str) -> None:
    if outcome == "unconscious":
        begin(entry, character, UNCONSCIOUS, "Unconscious", for_the_scene=True)
        return
    if character.is_vampire and character.state != State.TORPOR:
        fall_into_torpor(entry, character, entry.chronicle.night)
    if outcome == "death":
        death = "Final Death" if character.is_vampire else "Death"
        begin(entry, character, DYING, f"{death}, unless a storyteller spares her")
    news, where = f"{character} {OUTCOMES[outcome]}.", member.url("blood", character.pk)
    tell_staff(entry.chronicle.pk, news, where, about=[character.pk])
    tell_player(member, character, news, where)


def spare(storyteller: Member, character: Character, *, reason: str, staff_note: str = "") -> None:
    with open_entry(
        storyteller, "blood.spare", "Spared from death", reason=reason, staff_note=staff_note
    ) as entry:
        character = entry.load(character)
        refuse_unless(storyteller.is_storyteller, character)
        if not has(entry, character, DYING):
            raise Refusal(f"{character} is not dying.")
        end_all(entry, conditions_of(entry.chronicle, character).filter(kind=DYING))
        entry.record.override = True
        flag_own(entry, [character])
        tell_player(storyteller, character, f"{character} is spared: {reason}")


def rise_in_time(member: Member, character: Character) -> None:
    with open_entry(member, "blood.rise", "Rose from torpor") as entry:
        character, chronicle = entry.load(character), entry.chronicle
        refuse_unless(may_tend(member, character), character)
        if character.state != State.TORPOR:
            raise Refusal(f"{character} is not in torpor.")
        if has(entry, character, DYING):
            raise Refusal("A storyteller has yet to decide on her Final Death.")
        humanity = traits_of(character).get(HUMANITY, 0)
        ends = torpor_ends(chronicle.book, humanity, character.torpor_since)
        if not ends or ends > chronicle.night:
            until = f" until {long_date(ends)}" if ends else ""
            raise Refusal(f"She sleeps{until}, unless older blood or a storyteller wakes her.")
        entry.rely_on_value(chronicle, "night")
        rise(entry, character)
