"""Whose word a member carries, and who hears of it."""

from collections.abc import Iterable

from chronicle.journal.tracking import Audience
from chronicle.journal.writing import OpenEntry
from chronicle.models import Member
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from downtime.ground.models import Record
from salon.boons.seeing import ABSENT, known_gone
from sheets.characters.staff import flag_own
from sheets.items.reading import speaks_for
from sheets.models import Character
from sheets.roster.naming import face


def speak(entry: OpenEntry, member: Member, character: Character) -> None:
    """Refuse unless her word is this character's. A storyteller's reason makes it an override."""
    hers = speaks_for(member, character)
    if hers and character.state not in ABSENT:
        return
    why = f"That is for {face(character)} to say."
    if hers:
        why = f"{character} is {character.get_state_display().lower()}."
    override(entry, member, why, [character])


def override(entry: OpenEntry, member: Member, rule: str, touched: Iterable[Character]) -> None:
    if not member.is_storyteller:
        raise Refusal(rule)
    if not entry.record.reason.strip():
        raise Refusal(f"{rule} To do it regardless, give a reason for the override.")
    entry.depart_from([rule])
    flag_own(entry, touched)


def storytellers_only(member: Member, act: str) -> None:
    if not member.is_storyteller:
        raise Refusal(f"Only a storyteller {act}.")


def still_about(member: Member, character: Character) -> None:
    if known_gone(member, character):
        raise Refusal(f"{face(character)} has left play.")


def veil(entry: OpenEntry, row: Record, whose: Character, *, by: Character) -> None:
    """An entry names the member who made it, which would tell another player who plays `by`."""
    hidden = by.player_id and whose.player_id != entry.record.actor_id
    row.readers = Audience.STAFF if hidden else Audience.PLAYER


def send_word(entry: OpenEntry, to: Iterable[Character], text: str, url: str) -> None:
    players = {each.player_id for each in to if not each.is_gone} - {entry.record.actor_id}
    tell(Word(player, text, url) for player in players if player)
