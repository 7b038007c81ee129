"""Moving a character in and out of play."""

from django.conf import settings
from django.utils.module_loading import import_string

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.characters.models import GONE
from sheets.characters.staff import flag_own, tell_player
from sheets.endings.record import set_aside
from sheets.models import Character, State
from sheets.seats.services import reseat
from sheets.vitals.services import fall_into_torpor, rise


def set_state(
    storyteller: Member,
    character: Character,
    state: State,
    *,
    seen: str,
    reason: str,
    staff_note: str = "",
) -> str:
    """Returns, in words, any Influence that she loses by coming back to a taken seat."""
    title = f"Marked {state.label.lower()}"
    with open_entry(
        storyteller, "sheet.state", title, reason=reason, staff_note=staff_note
    ) as entry:
        character = entry.load(character)
        now = character.get_state_display().lower()
        if character.state != seen:
            raise Refusal(f"{character} has been marked {now} since this page was opened.")
        if character.state == state:
            raise Refusal(f"{character} is already {now}.")
        if state == State.TORPOR and not character.is_vampire:
            raise Refusal(entry.chronicle.book.words.put("Only a vampire falls into torpor."))
        rises = character.state == State.TORPOR and state in (State.IN_PLAY, State.AWAY)
        entry.record.override |= character.state == State.DESTROYED
        lost = ""
        if character.is_gone:
            set_aside(entry, character)
            lost = "" if state in GONE else reseat(entry, character)
        if rises:
            entry.record.title = "Rose from torpor"
            rise(entry, character, state)
        elif state == State.TORPOR:
            fall_into_torpor(entry, character, entry.chronicle.night)
        else:
            entry.set(character, "state", state.value)
        if character.is_gone:
            leave_play(entry, character)
        flag_own(entry, [character])
        told = f"{character} is now {state.label.lower()}: {reason} {lost}"
        tell_player(storyteller, character, told.strip())
    return lost


def leave_play(entry: OpenEntry, character: Character) -> None:
    """Let the apps above settle what she held, in the same entry."""
    for settle in settings.LEAVING_PLAY:
        import_string(settle)(entry, character)
